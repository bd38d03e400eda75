import { changedCode } from "../../facts/code-lines.ts";
import { declarationLinesOf } from "../../facts/definitions.ts";
import { belongsToTests, roleOf } from "../../facts/roles.ts";
import { addedRuns, removedLines } from "../../patch/lines.ts";
import type { Change } from "../../schema/patch.ts";
import type { Submission } from "../../schema/submission.ts";

/** Every new block is a definition at the top level of its file. */
function onlyAddsDefinitions(change: Change): boolean {
  const { head } = change;
  if (!head || roleOf(change) !== "source" || removedLines(change).length > 0) return false;
  const code = new Set(changedCode(change).head.map(({ number }) => number));
  const openings = addedRuns(change).flatMap((lines) => lines.find(({ number }) => code.has(number)) ?? []);
  return addedRuns(change).length > 0 && openings.every(({ number }) => declarationLinesOf(head).has(number));
}

/** The patch adds code beside the program's, and no line that was there calls it. */
export function leavesOldCodeAlone({ changes }: Submission): boolean {
  const code = changes.filter((change) => !belongsToTests(change) && roleOf(change) !== "docs");
  return code.length > 0 && code.every(onlyAddsDefinitions);
}
