import { dirname } from "node:path/posix";
import type { TreeView } from "../../tree-view.ts";
import { quote } from "../shell.ts";

/** The last version whose loop variables behave as they did before modules. */
const LANGUAGE = "1.21";
const REMOTE_PATH = /"([\w-]+(?:\.[\w-]+)+\/[\w./-]+)"/g;
const MOST_FILES_READ = 100;

/** The commands that turn a repository with no go.mod into a module. */
export async function adoptionOf(tree: TreeView): Promise<string[]> {
  const name = quote(await importPathOf(tree));
  return [`[ -f go.mod ] || printf 'module %s\\n\\ngo ${LANGUAGE}\\n' ${name} >go.mod`, "go mod tidy -e"];
}

/** The path by which the code imports itself, so that those imports mean this tree and no published copy. */
async function importPathOf(tree: TreeView): Promise<string> {
  const sources = [...tree.files.keys()].filter((path) => path.endsWith(".go") && !path.startsWith("vendor/"));
  const files = await Promise.all(
    sources.slice(0, MOST_FILES_READ).map(async (path) => ({ path, text: (await tree.read(path)) ?? "" })),
  );
  const atRoot = files.find(({ path }) => dirname(path) === "." && !path.endsWith("_test.go"));
  const rootPackage = atRoot?.text.match(/^package (\w+)/m)?.[1];
  const folders = [...new Set(sources.map(dirname))];
  const candidates = files.flatMap(({ text }) =>
    [...text.matchAll(REMOTE_PATH)].flatMap(([, path = ""]) => {
      const folder = folders.find((each) => path.endsWith(`/${each}`));
      if (folder) return path.slice(0, -folder.length - 1);
      return path.split(/[/.-]/).at(-1) === rootPackage ? path : [];
    }),
  );
  const commonest = [...Map.groupBy(candidates, (path) => path).values()].sort(
    (one, other) => other.length - one.length,
  )[0];
  return commonest?.[0] ?? "example.invalid/project";
}
