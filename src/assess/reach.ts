import { filesToTrace, reachOf } from "../../gate/facts/reach/reach.ts";
import type { FileVersion } from "../../gate/schema/patch.ts";
import type { Submission } from "../../gate/schema/submission.ts";
import type { Repository } from "../../sandbox/git/repository.ts";

/** A longer file is a bundle or generated. */
const MOST_CHARACTERS = 500_000;

/** Reads the code at head, and keeps only which tests lead to the change. */
export async function withReach(repository: Repository, submission: Submission): Promise<Submission> {
  const { tree } = submission.head;
  const blobs = new Map((await repository.listFiles(tree)).map(({ path, blob }) => [path, blob]));
  const paths = filesToTrace(submission, [...blobs.keys()]);
  const changed = new Map(submission.changes.map(({ path, head }) => [path, head]));
  const files = [...(await repository.readFiles(tree, paths))].flatMap(([path, text]): FileVersion[] =>
    text !== null && text.length <= MOST_CHARACTERS
      ? [changed.get(path) ?? { path, kind: "file", blob: blobs.get(path) ?? "", text }]
      : [],
  );
  return { ...submission, reach: reachOf(submission, files) };
}
