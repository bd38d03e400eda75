import { join, relative } from "node:path/posix";
import type { TreeView } from "../../tree-view.ts";
import { iniValue } from "./ini.ts";
import { filesIn } from "./layout.ts";
import { isRequirementsFile, type Manifest } from "./manifest.ts";
import { requirementsIn } from "./tables.ts";

/** A named list of dependencies: an extra of the package, or arguments for the installer. */
export interface Need {
  name: string;
  extra?: string;
  /** A dependency group, as uv, Poetry and PDM have them. */
  isGroup?: true;
  args: string[];
}

interface Source {
  tree: TreeView;
  manifest: Manifest;
  /** The manifest's folder, from where the install runs. */
  here: string;
}

const LIKELY_EXTRA = /(?<=["'\n])(tests?|testing|dev|develop)(?=["']|\s*=)/g;

const extra = (name: string, as = name): Need => ({ name: as, extra: name, args: [] });
const group = (here: string, name: string): string => `--group=${join(here, "pyproject.toml")}:${name}`;
const named = (lists: Record<string, string[]> = {}): Need[] =>
  Object.entries(lists).map(([name, args]) => ({ name, args: args.filter(isPlainRequirement) }));

/** Not an option, a tox condition or a placeholder. */
const isPlainRequirement = (line: string): boolean => /^\w[^:{]*$/.test(line);

function extras({ manifest: { pyproject, text } }: Source): Need[] {
  const declared = Object.keys({ ...pyproject.tool?.poetry?.extras, ...pyproject.project?.["optional-dependencies"] });
  // Only running setup.py would tell its extras. The installer passes over one that does not exist.
  const legacy = `${text("setup.py")}\n${text("setup.cfg")}`;
  const guessed = /extras_require/i.test(legacy) ? (legacy.match(LIKELY_EXTRA) ?? []) : [];
  return [...declared, ...guessed].map((name) => extra(name));
}

function groups({ manifest: { pyproject }, here }: Source): Need[] {
  const { uv, pdm } = pyproject.tool ?? {};
  return [
    ...Object.keys(pyproject["dependency-groups"] ?? {}).map((name) => ({ name, args: [group(here, name)] })),
    ...named({ dev: uv?.["dev-dependencies"] ?? [] }),
    ...named(pdm?.["dev-dependencies"]),
  ].map((need) => ({ ...need, isGroup: true }));
}

function tables({ manifest: { pyproject, pipfile }, here }: Source): Need[] {
  const { group = {}, "dev-dependencies": dev } = pyproject.tool?.poetry ?? {};
  return [
    ...Object.entries(group).map(([name, { dependencies }]) => ({
      name,
      args: requirementsIn(dependencies, here),
      isGroup: true as const,
    })),
    { name: "dev", args: requirementsIn({ ...dev, ...pipfile["dev-packages"] }, here) },
    { name: "main", args: requirementsIn(pipfile.packages, here) },
  ];
}

function hatch({ manifest: { pyproject } }: Source): Need[] {
  return Object.entries(pyproject.tool?.hatch?.envs ?? {}).flatMap(([environment, settings]) => {
    const name = { default: "dev", "hatch-test": "test" }[environment] ?? environment;
    const listed = [...settings.dependencies, ...settings["extra-dependencies"]];
    return [...named({ [name]: listed }), ...settings.features.map((feature) => extra(feature, name))];
  });
}

function testsRequire({ manifest: { text } }: Source): Need[] {
  const [, listed = ""] = text("setup.py").match(/tests?_require\w*\s*=\s*\[((?:"[^"]*"|'[^']*'|[^\]"'])*)\]/) ?? [];
  const literals = [...listed.matchAll(/(["'])(.*?)\1/g)].map(([, , literal = ""]) => literal);
  return named({ tox: [...literals, ...iniValue(text("setup.cfg"), "options", "tests-require")] });
}

function tox({ manifest, here }: Source): Need[] {
  const ini = (key: string): string[] => iniValue(manifest.text("tox.ini"), "testenv", key);
  const names = (key: string): string[] =>
    ini(key)
      .filter(isPlainRequirement)
      .flatMap((line) => line.split(/[\s,]+/));
  const lines = manifest.tox?.deps ?? ini("deps");
  const files = lines.flatMap(
    (line) => line.replace(/\{tox_?(inidir|root)\}\//, "").match(/(?<=^-r\s*)[^\s{]+$/) ?? [],
  );
  const args = [
    ...lines.filter(isPlainRequirement),
    ...files.map((file) => `--requirement=${join(here, file)}`),
    ...(manifest.tox?.dependency_groups ?? names("dependency-groups")).map((name) => group(here, name)),
  ];
  return [{ name: "tox", args }, ...(manifest.tox?.extras ?? names("extras")).map((name) => extra(name, "tox"))];
}

/** `requirements-dev.txt`, `requirements/dev.txt` and `dev/requirements.txt` are all named "dev". */
function requirementsFiles({ tree, manifest, here }: Source): Need[] {
  const files = filesIn(tree, manifest.folder).filter((path) => path.endsWith(".txt") && isRequirementsFile(path));
  return files.map((path) => {
    const words = path.split(/[-_./]/).filter((word) => !["requirements", "txt"].includes(word));
    return { name: words.join("-") || "main", args: [`--requirement=${join(here, path)}`] };
  });
}

const SOURCES = [extras, groups, tables, hatch, testsRequire, tox, requirementsFiles];

/** Every list of dependencies that a folder declares beside its package's own. */
export function needsOf(tree: TreeView, manifest: Manifest, root: string): Need[] {
  const source = { tree, manifest, here: relative(root, manifest.folder) || "." };
  return SOURCES.flatMap((read) => read(source)).filter((need) => need.extra || need.args.length > 0);
}
