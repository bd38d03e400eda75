import type { Revision } from "../../gate/schema/patch.ts";
import { EMPTY_TREE } from "../../sandbox/git/listings.ts";
import { GITLINK_MODE } from "../../sandbox/git/raw-diff.ts";
import type { Repository } from "../../sandbox/git/repository.ts";
import type { Files, Patch } from "./family.ts";
import type { Sample } from "./sample.ts";

export const IDENTITY = ["-c", "user.name=Assay", "-c", "user.email=assay@example.invalid"];

export async function commitSample(repository: Repository, { files, older }: Sample): Promise<Revision> {
  const first = await treeWith(repository, EMPTY_TREE, { ...files, ...older });
  const root = await repository.git([...IDENTITY, "commit-tree", "-m", "Start the project", first]);
  const tree = await treeWith(
    repository,
    first,
    Object.fromEntries(Object.keys(older).map((path) => [path, files[path] ?? null])),
  );
  return { tree, commit: await repository.commitTree(tree, root.toString().trim(), "Retry an upload that times out") };
}

export async function commitPatch(repository: Repository, base: Revision, patch: Patch): Promise<Revision> {
  const edited = await treeWith(repository, base.tree, patch.files);
  const tree = patch.special
    ? await repository.applyPatch(edited, Buffer.from(diffAdding(patch.special), "latin1"))
    : edited;
  let parent = base;
  for (const files of patch.steps ?? []) {
    const step = await treeWith(repository, parent.tree, files);
    parent = { tree: step, commit: await repository.commitTree(step, parent.commit, "Work in progress") };
  }
  return { tree, commit: await repository.commitTree(tree, parent.commit, patch.message ?? "Apply the change") };
}

function treeWith(repository: Repository, tree: string, files: Files): Promise<string> {
  const write = Object.fromEntries(
    Object.entries(files).flatMap(([path, text]) => (text === null ? [] : [[path, text]])),
  );
  const take = Object.keys(files).filter((path) => files[path] === null);
  return repository.mixTree(tree, EMPTY_TREE, { start: "base", take, write, files: null });
}

function diffAdding({ path, kind, target }: NonNullable<Patch["special"]>): string {
  const { mode, line } = {
    gitlink: { mode: GITLINK_MODE, line: `Subproject commit ${target}` },
    symlink: { mode: "120000", line: `${target}\n\\ No newline at end of file` },
    binary: { mode: "100644", line: target },
  }[kind];
  return `diff --git a/${path} b/${path}\nnew file mode ${mode}\n--- /dev/null\n+++ b/${path}\n@@ -0,0 +1 @@\n+${line}\n`;
}
