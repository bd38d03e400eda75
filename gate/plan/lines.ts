import { breakagesOf } from "../facts/lines/breakages.ts";
import { mutationsFor } from "../facts/lines/logic.ts";
import { wholeOldForm } from "../facts/lines/old-forms.ts";
import { broughtTests, noTestNeedsThePatch } from "../facts/lines/patch-tests.ts";
import { outcomesThatAre } from "../facts/outcomes/outcomes.ts";
import { belongsToTests, isProse, roleOf } from "../facts/roles.ts";
import { treeOf } from "../languages/index.ts";
import type { BreakableFile, LinesPlan } from "../schema/lines.ts";
import type { Change } from "../schema/patch.ts";
import type { Submission } from "../schema/submission.ts";

function breakable(change: Change): BreakableFile[] {
  const { path, head } = change;
  const [root, mutations] = [head && treeOf(head), mutationsFor(change)];
  if (!root || !mutations || !head?.text) return [];
  return [{ path, text: head.text, insertions: mutations.insertions(root, head.text, path), crash: mutations.crash }];
}

/** The breakages to try, once the tests have run. Null if there is none, or if the patch makes tests fail. */
export function planLines(submission: Submission): LinesPlan | null {
  if (outcomesThatAre(submission, "regressed", "new-failing").length > 0) return null;
  const planned = breakagesOf(submission);
  const product = submission.changes.filter((change) => !belongsToTests(change) && !isProse(change));
  const withLogic = product.filter(({ path }) => planned.some((each) => each.path === path));
  if (withLogic.length === 0) return null;

  // The run on the base's code has already tried the old form of the whole patch.
  const isOneHunk = product.flatMap(({ hunks }) => hunks).length === 1 && product.length === 1;
  const isFixed = outcomesThatAre(submission, "fixed").length > 0;
  const knowsOldForms = noTestNeedsThePatch(submission) || (isOneHunk && isFixed);
  const breakages = planned.filter(({ kind }) => !knowsOldForms || (kind !== "old-form" && kind !== "removed"));
  // New tests that notice nothing in the logic may be tests of something else that the patch changes.
  const mayTestTheRest = withLogic.length < product.length && isFixed;
  const wholeFiles = mayTestTheRest ? withLogic.map(wholeOldForm) : [];

  const tests = broughtTests(submission);
  const near = (submission.reach ?? []).flatMap(({ definitions }) => definitions.flatMap(({ usedBy }) => usedBy));
  const withWraps = new Set(planned.filter(({ wrap }) => wrap).map(({ path }) => path));
  const withoutWraps = new Set(
    planned.filter(({ wrap, kind }) => !wrap && kind !== "old-form").map(({ path }) => path),
  );
  return {
    files: withLogic.flatMap(breakable),
    breakages: [...breakages, ...wholeFiles.map((each, index) => ({ ...each, id: planned.length + index + 1 }))],
    likelyTests: [...new Set([...tests, ...near].flatMap(({ file }) => file ?? []))],
    newTests: tests.map(({ id }) => id),
    inputs: submission.changes
      .filter((change) => roleOf(change) !== "test" && (!isProse(change) || change.head?.readBy))
      .map(({ path }) => path)
      .filter((path) => !withWraps.has(path) || withoutWraps.has(path)),
  };
}
