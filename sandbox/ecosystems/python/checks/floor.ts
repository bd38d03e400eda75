import { existsSync, readFileSync, realpathSync } from "node:fs";
import { basename, dirname, join, relative } from "node:path/posix";
import * as z from "zod";
import { Diagnostic } from "../../../../gate/schema/checks.ts";
import type { Checker, CheckInvocation, CheckSite } from "../../../checks/checker.ts";
import type { Job } from "../../../job.ts";
import { INSIDE_FILES, OWN_ROOT } from "../../../own-files.ts";
import { isInside, type TreeView } from "../../../tree-view.ts";
import type { Toolchain } from "../../ecosystem.ts";
import { quote } from "../../shell.ts";
import { filesIn } from "../layout.ts";
import { isManifest, manifestAt } from "../manifest.ts";
import { OWN_ENVIRONMENT } from "../toolchain.ts";
import { bring, checkerAt } from "./bring.ts";
import { FOR_DEVELOPERS, forUsers, requiredPython } from "./requirements.ts";

const MAY_BE_PYTHON = /\.py[iwx]?$|(^|\/)[^./]+$/;
const Report = z.array(Diagnostic.extend({ path: z.string() }));

export async function floor(site: CheckSite): Promise<Checker[]> {
  const changed = site.changed.filter((path) => isInside(site.root, path));
  const syntax: Checker = {
    name: "python-syntax",
    kind: "build",
    origin: "assay",
    command: "python3 -m py_compile",
    onlyParses: true,
    invocation: (tree) => compiling(site, tree, changed),
  };
  const names: Checker = {
    name: "python-names",
    kind: "types",
    origin: "assay",
    command: "ty check",
    invocation: (tree) => resolving(site, tree, changed),
    toolchains: async (job) => [await ownTy(job)],
  };
  const mayBreakNames = changed.some((path) => isManifest(path) || MAY_BE_PYTHON.test(path));
  return mayBreakNames ? [syntax, names] : [];
}

async function pythonAmong(tree: TreeView, paths: string[]): Promise<string[]> {
  const isPython = async (path: string): Promise<boolean> =>
    /\.pyw?$/.test(path) ||
    (!basename(path).includes(".") && /^#!.*(python|uv run)/.test((await tree.read(path)) ?? ""));
  const present = paths.filter((path) => tree.files.has(path));
  const found = await Promise.all(present.map(isPython));
  return present.filter((_, index) => found[index]);
}

async function compiling({ root }: CheckSite, tree: TreeView, changed: string[]): Promise<CheckInvocation | null> {
  const paths = (await pythonAmong(tree, changed)).map((path) => relative(root, path));
  if (paths.length === 0) return null;
  const oldest = Number(requiredPython(await manifestAt(tree, root)).match(/(?:>=?|[~=]=)\s*3\.(\d+)/)?.[1] ?? 0);
  const statesVersion = oldest > 0 || tree.files.has(join(root, ".python-version"));
  return inside("syntax", { paths, oldest, statesVersion });
}

/** The whole project is checked, since a file that the patch leaves alone may use what it removes. */
async function resolving({ base, root }: CheckSite, tree: TreeView, changed: string[]): Promise<CheckInvocation> {
  const inner = filesIn(tree, root).filter((path) => basename(path) === "pyproject.toml");
  const folders = new Set([root, ...inner.map((path) => join(root, dirname(path)))]);
  const manifests = await Promise.all([...folders].map((folder) => manifestAt(tree, folder)));
  const code = changed.filter((path) => MAY_BE_PYTHON.test(path));
  return inside("names", {
    requirements: await forUsers(tree, manifests),
    forDevelopers: FOR_DEVELOPERS.source,
    changed: Object.fromEntries(code.map((path) => [relative(root, path), base.files.get(path) ?? null])),
    changesManifest: changed.some(isManifest),
  });
}

/** Runs a check of sandbox/inside/python/assay_floor/. */
function inside(check: string, settings: object): CheckInvocation {
  const program = `python3 "$ASSAY_TOOLS/python/assay_check.py" ${check} "$ASSAY_OUT/report"`;
  return {
    command: `${OWN_ENVIRONMENT}\nprintf %s ${quote(JSON.stringify(settings))} | ${program}`,
    async read(run) {
      const [text] = await run.reports("out", "report");
      if (!text) throw new Error("The check left no report.");
      return Report.parse(JSON.parse(text)).map((each) => ({ ...each, path: run.pathOf(each.path) }));
    },
  };
}

/** The copy that `script/bootstrap` installed, or else one in the cache. */
async function ownTy(job: Job): Promise<Toolchain> {
  const pinned = readFileSync(join(INSIDE_FILES, "python", "assay_floor", "requirements.txt"), "utf8").trim();
  const folder = join(OWN_ROOT, ".tools", pinned.replace("==", "-"));
  if (existsSync(join(folder, "bin", "ty"))) return checkerAt(realpathSync(folder), pinned);
  return bring(job, { requirements: [pinned] });
}
