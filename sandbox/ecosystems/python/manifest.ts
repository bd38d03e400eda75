import { basename, join } from "node:path/posix";
import * as z from "zod";
import { readDocument } from "../../../gate/syntax/documents.ts";
import type { TreeView } from "../../tree-view.ts";

const PACKAGE_FILES = ["pyproject.toml", "setup.py", "setup.cfg"];
export const SETTINGS_FILES = [...PACKAGE_FILES, "tox.ini", "tox.toml", "pytest.ini", "pytest.toml", "Pipfile"];
export const LOCK_FILES = ["uv.lock", "poetry.lock", "pdm.lock"];
const MANIFESTS = new Set([...SETTINGS_FILES, ...LOCK_FILES, "uv.toml", ".python-version"]);

export const isRequirementsFile = (path: string): boolean =>
  /\.(txt|in|pip)$/.test(path) && /(requirements|constraints)[^/]*(\/[^/]+)?$/.test(path);

export const isManifest = (path: string): boolean => MANIFESTS.has(basename(path)) || isRequirementsFile(path);

const strings = z.array(z.unknown()).transform((items) => items.filter((item) => typeof item === "string"));
const list = strings.catch([]);
const namedLists = z.record(z.string(), list).catch({});

const Detailed = z.object({
  version: z.string().optional(),
  path: z.string().optional(),
  extras: list,
  markers: z.string().optional(),
  optional: z.boolean().optional(),
});
/** Dependencies as Poetry and Pipenv write them: a name with a version, or with details. */
const Table = z
  .record(
    z.string(),
    z.union([z.string().transform((version) => Detailed.parse({ version })), Detailed]).catch({ extras: [] }),
  )
  .catch({});
export type Table = z.infer<typeof Table>;

const ToxEnvironment = z.object({ deps: list, extras: list, dependency_groups: list }).optional().catch(undefined);
const HatchEnvironment = z.object({ dependencies: list, "extra-dependencies": list, features: list });

const Tools = z.object({
  uv: z
    .object({
      package: z.boolean(),
      "dev-dependencies": list,
      workspace: z.object({ members: list, exclude: list }),
    })
    .partial(),
  poetry: z
    .object({
      name: z.string(),
      version: z.string(),
      "package-mode": z.boolean(),
      dependencies: Table,
      "dev-dependencies": Table,
      group: z.record(z.string(), z.object({ dependencies: Table })),
      extras: namedLists,
    })
    .partial(),
  pdm: z.object({ "dev-dependencies": namedLists }),
  hatch: z.object({ envs: z.record(z.string(), HatchEnvironment).catch({}) }),
  tox: z.object({ env_run_base: ToxEnvironment }),
});

const Pyproject = z
  .object({
    "build-system": z.object({}),
    project: z.object({
      name: z.string().optional(),
      version: z.string().optional(),
      "optional-dependencies": namedLists,
    }),
    "dependency-groups": namedLists,
    tool: Tools.partial(),
  })
  .partial();
const Pipfile = z.object({ packages: Table, "dev-packages": Table });

/** What one folder's settings files say. */
export interface Manifest {
  folder: string;
  pyproject: z.infer<typeof Pyproject>;
  pipfile: z.infer<typeof Pipfile>;
  tox: z.infer<typeof ToxEnvironment>;
  /** Empty for a file that is not there. */
  text(name: string): string;
  /** All of them together, to look for a tool's name in. */
  allText: string;
}

export async function manifestAt(tree: TreeView, folder: string): Promise<Manifest> {
  const read = async (name: string) => [name, (await tree.read(join(folder, name))) ?? ""] as const;
  const texts = new Map(await Promise.all(SETTINGS_FILES.map(read)));
  const text = (name: string): string => texts.get(name)?.replace(/^\uFEFF/, "") ?? "";
  const toml = (name: string) => readDocument("toml", text(name)) ?? {};
  const pyproject = Pyproject.catch({}).parse(toml("pyproject.toml"));
  const pipfile = Pipfile.parse(toml("Pipfile"));
  const tox = ToxEnvironment.parse(toml("tox.toml").env_run_base) ?? pyproject.tool?.tox?.env_run_base;
  return { folder, pyproject, pipfile, tox, text, allText: [...texts.values()].join("\n") };
}

/** A malformed file reads as empty here; the installer or pytest then says what is wrong with it. */
export function isPackage({ pyproject, text }: Manifest): boolean {
  const described = pyproject.project ?? pyproject.tool?.poetry;
  return Boolean(described) || /\bsetup\s*\(/.test(text("setup.py")) || /^\[options\]/m.test(text("setup.cfg"));
}
