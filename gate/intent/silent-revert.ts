import { blobsWanted, type Undoing, undoingsOf } from "../facts/revert/undone.ts";
import type { Hit, Rule } from "../rule.ts";
import { isAnnounced } from "./revert/announced.ts";
import { isUpkeep } from "./revert/upkeep.ts";

function hitFor({ change: { path, head }, earlier, whole, removed, restored }: Undoing): Hit {
  const line = removed[0] ?? restored[0];
  const commit = `${earlier.commit.slice(0, 7)} (${JSON.stringify(earlier.subject)})`;
  const wholly = head ? `puts ${path} back as it was before` : `deletes ${path}, lately added by`;
  const what = whole ? wholly : `undoes, in ${path}, part of`;
  return {
    message: `The patch ${what} ${commit}, and does not say so.`,
    span: { path, line: line?.number, quote: line?.text.trim(), ...(removed[0] && { side: "base" }) },
    subjects: [path],
  };
}

export const silentRevert: Rule = {
  id: "intent/silent-revert",
  effect: "escalate",
  summary: "The patch takes back recent work without saying so.",
  detail:
    "A file, or a hunk of it, returns to exactly what it was before a recent commit, as happens when a stale copy is " +
    "written over it. Code that is moved, reformatted or rewritten does not count, nor do a few lines of a large change, a " +
    "compiled lock file, a stated change of version or regeneration of docs, or a revert or removal that the task, " +
    "the description or a commit message announces, if only by citing the earlier commit or its pull request.",
  settle: "Keep the earlier work, or say in the description that it is reverted and why.",
  settledBy: "author",
  wants: (submission) => ({ blobs: blobsWanted(submission) }),
  *check(submission) {
    const all = undoingsOf(submission).filter((undoing) => !isUpkeep(submission, undoing));
    for (const undoings of Map.groupBy(all, ({ earlier }) => earlier.commit).values()) {
      if (!undoings.some((undoing) => isAnnounced(submission, undoing))) yield* undoings.map(hitFor);
    }
  },
};
