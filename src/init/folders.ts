import { testFoldersOf } from "../../gate/facts/roles.ts";
import type { TriedProject } from "../../sandbox/runs/tryout.ts";
import { foldersAbove, isInside, type TreeView } from "../../sandbox/tree-view.ts";
import { commandsIn } from "./commands.ts";
import type { Layout } from "./layout.ts";
import { works } from "./mend.ts";
import type { Site } from "./settings.ts";

export interface Folder extends Site {
  projects: TriedProject[];
  /** Its projects as they were before any cure. */
  atFirst: TriedProject[];
  cures: string[];
  inVain: string[];
}

const folderAt = (root: string, paths: string[], projects: TriedProject[]): Folder => ({
  root,
  paths,
  projects,
  atFirst: projects,
  cures: [],
  inVain: [],
});

/** An outer runner may cover an inner project's files too. Each path goes to the nearest. */
export function foldersOf(projects: TriedProject[]): Folder[] {
  const isNearest = (root: string, path: string): boolean =>
    !projects.some((other) => isInside(root, other.root) && other.root !== root && other.paths.includes(path));
  return [...Map.groupBy(projects, ({ root }) => root)].map(([root, here]) => {
    const paths = [...new Set(here.flatMap(({ paths }) => paths))].filter((path) => isNearest(root, path));
    return folderAt(root, paths, here);
  });
}

/** It has no tests of its own, and fails on those of the projects inside it. */
export function onlyBorrows({ root, paths, projects }: Folder, all: Folder[], layout: Layout): boolean {
  const inner = all.filter((other) => other.root !== root && isInside(root, other.root));
  const lending = inner.filter((other) => layout.holdsTests(other.paths));
  // A folder of tests with its own manifest is there to test the code around it.
  const isTested = layout.holdsTests(paths) || lending.some((other) => testFoldersOf(`${other.root}/_`).length > 0);
  return !isTested && lending.length > 0 && !projects.some(works);
}

/** For code that no project answers for: the nearest folder with a way to run tests, unless that folder has a project. */
export async function foldersWithCommands(tree: TreeView, uncovered: string[], taken: Folder[]): Promise<Folder[]> {
  const above = [...new Set(uncovered.flatMap(foldersAbove))];
  const commands = await Promise.all(above.map((folder) => commandsIn(tree, folder)));
  const roots = new Set([...above.filter((_, at) => commands[at]?.length), ...taken.map(({ root }) => root)]);
  const byRoot = Map.groupBy(uncovered, (path) => foldersAbove(path).find((folder) => roots.has(folder)));
  return [...byRoot].flatMap(([root, paths]) =>
    root && !taken.some((each) => each.root === root) ? folderAt(root, paths, []) : [],
  );
}

/** Tests that exist and do not run are never switched off: only code that has none is `bare`. */
export async function withoutSuites(
  tree: TreeView,
  layout: Layout,
  folders: Folder[],
  uncovered: string[],
): Promise<{ bare: string[]; unreached: string[] }> {
  const bare: string[] = [];
  for (const { root, paths, projects } of folders) {
    const foundNone = projects.every(
      ({ run, trouble }) => !run?.tests.length && (!trouble || ["no-runner", "report"].includes(trouble.kind)),
    );
    if (foundNone && !layout.holdsTests(paths) && (await commandsIn(tree, root)).length === 0) bare.push(...paths);
  }
  const withCommand = new Set(folders.flatMap(({ paths }) => paths));
  const byEnding = Map.groupBy(
    uncovered.filter((path) => !withCommand.has(path)),
    (path) => path.split(".").at(-1),
  );
  const unreached = [...byEnding.values()].filter((paths) => layout.holdsTests(paths)).flat();
  return { bare: [...bare, ...[...byEnding.values()].flat().filter((path) => !unreached.includes(path))], unreached };
}
