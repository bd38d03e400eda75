import { derived } from "../../../derived.ts";
import type { Claim } from "../../../schema/claim.ts";
import type { Submission } from "../../../schema/submission.ts";

const ABSOLUTE = /^([A-Za-z]:)?\//;

const filesAndFolders = derived(({ paths, changes }: Submission) => {
  const files = [...paths, ...changes.map(({ path }) => path)].map((path) => path.split("/"));
  return new Set(files.flatMap((parts) => parts.map((_, depth) => parts.slice(0, depth + 1).join("/"))));
});

/** Agents give the path in their own checkout, whose place Assay cannot know. Its longest ending in the tree is meant. */
function fromRoot(submission: Submission, path: string): string {
  if (!ABSOLUTE.test(path)) return path;
  const parts = path.split("/");
  const endings = parts.map((_, start) => parts.slice(start).join("/"));
  return endings.find((ending) => filesAndFolders(submission).has(ending.replace(/\/([^/]*\*.*)?$/, ""))) ?? path;
}

export function withPathsFromRoot(submission: Submission, claim: Claim): Claim {
  if (claim.kind === "only") return { ...claim, paths: claim.paths.map((path) => fromRoot(submission, path)) };
  return "path" in claim ? { ...claim, path: fromRoot(submission, claim.path) } : claim;
}
