import { join } from "node:path/posix";
import { readAll } from "../../checks/affected.ts";
import type { TreeView } from "../../tree-view.ts";
import type { Install } from "../ecosystem.ts";
import { quote } from "../shell.ts";
import { adoptionOf } from "./adoption.ts";
import { type Module, modulesOf, predatesModules } from "./modules.ts";
import { FULL_VET, partsNeeded, standardLibrary, VET } from "./standard-library.ts";

const MANIFEST = /(^|\/)(go\.(mod|sum|work|work\.sum)|vendor\/modules\.txt)$/;

const TASKS = /^\.github\/workflows\/|^(GNUmakefile|[Mm]akefile|[Jj]ustfile)$/;

/** Vet's cache is keyed by its options, so the project's own call would analyse every dependency again in each run. */
async function warmingOf(tree: TreeView): Promise<string[]> {
  const tasks = await readAll(
    tree,
    [...tree.files.keys()].filter((path) => TASKS.test(path)),
  );
  return tasks.some(({ text }) => /\bvet\b/.test(text)) ? [FULL_VET] : [];
}

/** Go refuses to work in a module that lies under a go.work which does not use it. */
export const enter = ({ folder, inWorkspace }: Module): string =>
  `cd "$ASSAY_TREE"/${quote(folder)} && export GOWORK=${inWorkspace ? "" : "off"}`;

/** Go's build cache is keyed by content, so what the base compiled can never stand in for a changed file. */
export async function installFor(tree: TreeView, root: string): Promise<Install | null> {
  const modules = await modulesOf(tree, root);
  if (modules.length === 0) return null;
  const warming = await warmingOf(tree);
  const adoption = predatesModules(tree) ? await adoptionOf(tree) : [];
  const inEachModule = (...steps: string[]): string => {
    const all = modules.flatMap((module) => {
      const isVendored = tree.files.has(join(module.inWorkspace ? root : module.folder, "vendor/modules.txt"));
      return [enter(module), `${isVendored ? "go list -m" : "go mod download"} || exit`, ...steps];
    });
    return [...adoption, ...all, "exit 0"].join("\n");
  };
  return {
    command: inEachModule("go list -e -deps -test -export ./... >/dev/null", `${VET} ./...`, ...warming),
    shared: standardLibrary(inEachModule(partsNeeded(warming.length > 0))),
    directory: root,
    inputs: [...tree.files.keys()].filter((path) => MANIFEST.test(path)),
    keeps: (path) => adoption.length > 0 && MANIFEST.test(path),
  };
}
