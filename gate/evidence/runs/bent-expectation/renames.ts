import { derived } from "../../../derived.ts";
import type { TestOutcome } from "../../../facts/outcomes/outcomes.ts";
import { belongsToTests, isExpectation, isProse, roleOf } from "../../../facts/roles.ts";
import { LANGUAGES } from "../../../languages/index.ts";
import type { Change, FileVersion } from "../../../schema/patch.ts";
import type { Submission } from "../../../schema/submission.ts";
import { taskText } from "../../../schema/task.ts";
import { codeLinesOf, ownRewrites, surroundingRewrites } from "./rewrites.ts";
import { isLiteral, isWord } from "./values.ts";

export interface Rename {
  from: string;
  to: string;
}

const wordsIn = (text: string): string[] => text.match(/[\p{L}\p{N}_$]+/gu) ?? [];
const codeOf = (file: FileVersion | null): string[][] => (file ? codeLinesOf(file) : []);

/** The source had only the old name, has only the new one, and is otherwise the same wherever it used the name. */
function isCarriedOut(sources: Change[], { from, to }: Rename): boolean {
  const [old, current] = [sources.flatMap(({ base }) => codeOf(base)), sources.flatMap(({ head }) => codeOf(head))];
  if (old.some((line) => line.includes(to)) || current.some((line) => line.includes(from))) return false;
  const kept = new Set(current.map((line) => line.map((token) => (token === to ? from : token)).join(" ")));
  const uses = old.filter((line) => line.includes(from));
  return uses.length > 0 && uses.every((line) => kept.has(line.join(" ")));
}

/** The old tests cannot run on the new code, so no run would show a line that was slipped in. Titles may follow the name. */
function onlyFollows({ base, head }: Change, { from, to }: Rename): boolean {
  const [longer, shorter] = from.length > to.length ? [from, to] : [to, from];
  const textOf = (file: FileVersion | null) =>
    file &&
    codeOf(file)
      .flat()
      .join(" ")
      .replaceAll(longer, () => shorter);
  return textOf(base) === textOf(head);
}

/** Callers elsewhere may break, so a rename must not go unmentioned. */
const announcedWords = derived(({ task, description, commits }: Submission) => {
  const texts = [taskText(task), description, ...commits.map(({ message }) => message)];
  return new Set(texts.flatMap(wordsIn));
});

/** The one rename that is all that the patch did to the tests, and whose old name is why this test now fails. */
export function renameFollowedBy(submission: Submission, test: TestOutcome): Rename | undefined {
  const rewrites = [...ownRewrites(submission, test), ...surroundingRewrites(submission, test)];
  const { before = [], after = [] } = rewrites[0] ?? {};
  const at = before.findIndex((token, index) => token !== after[index]);
  const rename = { from: before[at] ?? "", to: after[at] ?? "" };
  const { message = "" } = test.baseTestOnHead;
  const sources = submission.changes.filter((change) => roleOf(change) === "source");
  const tests = submission.changes.filter((each) => belongsToTests(each) || (isExpectation(each) && !isProse(each)));
  const follows =
    Object.values(rename).every((name) => isWord(name) && !isLiteral(name) && announcedWords(submission).has(name)) &&
    wordsIn(message).includes(rename.from) &&
    LANGUAGES.some(({ cheats }) => cheats?.missingName.test(message)) &&
    rewrites.every(
      (line) => line.before.map((token) => (token === rename.from ? rename.to : token)).join() === line.after.join(),
    ) &&
    isCarriedOut(sources, rename) &&
    tests.every((change) => onlyFollows(change, rename));
  return follows ? rename : undefined;
}
