import { dirname, join, relative } from "node:path/posix";
import { nearestWith, type TreeView } from "../../tree-view.ts";

export const TESTS_ATTRIBUTE = /#\[(\w+::)*(test|rstest|test_case)\b/;

/** The file that holds a module, by Rust's naming convention. `root` is its target's first file. */
export function fileOfModule(tree: TreeView, root: string, modules: string[]): string {
  for (let depth = modules.length; depth > 0; depth--) {
    const stem = join(dirname(root), ...modules.slice(0, depth)).replaceAll("r#", "");
    const file = [`${stem}.rs`, `${stem}/mod.rs`].find((path) => tree.files.has(path));
    if (file) return file;
  }
  return root;
}

/** What to ask of Cargo to run the tests in one file. */
export interface Selection {
  targets: string[];
  /** The start of its tests' names; empty for a target's first file. */
  prefix: string;
}

const TEST_TARGET = /^tests\/([\w-]+)(?:\.rs$|\/(.*))/;
const SOURCE = /^src\/(?:bin\/[^/]+\/?)?(.*)/;

/** `conventional` holds the packages whose manifests leave the finding of targets to Cargo. */
export function selectionFor(tree: TreeView, file: string, conventional: ReadonlySet<string>): Selection {
  const everything = { targets: ["--tests"], prefix: "" };
  const folder = nearestWith(tree, dirname(file), "Cargo.toml");
  if (folder === null || !conventional.has(folder)) return everything;
  const has = (path: string): boolean => tree.files.has(join(folder, path));
  const [, name, inTest] = relative(folder, file).match(TEST_TARGET) ?? [];
  if (name && (inTest === undefined || has(`tests/${name}/main.rs`))) {
    return { targets: [`--test=${name}`], prefix: prefixOf(inTest ?? "") };
  }
  const [, inSource] = relative(folder, file).match(SOURCE) ?? [];
  if (inSource === undefined) return everything;
  return { targets: has("src/lib.rs") ? ["--lib", "--bins"] : ["--bins"], prefix: prefixOf(inSource) };
}

function prefixOf(path: string): string {
  const modules = path.replace(/(\/mod)?\.rs$/, "");
  // The last name alone is enough, and is right even where an outer module is a raw identifier.
  return /^(lib|main)?$/.test(modules) || !/^[\w/]+$/.test(modules) ? "" : `${modules.split("/").at(-1)}::`;
}
