import { derived } from "../../derived.ts";
import type { TestOutcome } from "../../facts/outcomes/outcomes.ts";
import { belongsToTests, isExpectation, isProse, roleOf } from "../../facts/roles.ts";
import { linesOf } from "../../patch/lines.ts";
import type { Change, FileVersion } from "../../schema/patch.ts";
import type { Submission } from "../../schema/submission.ts";
import { taskText } from "../../schema/task-text.ts";
import { codeLines, ownRewrites, type Rewrite, surroundingRewrites } from "./rewrites.ts";
import { isConstant, tokensOf } from "./values.ts";

export interface Rename {
  from: string;
  to: string;
}

const MISSING_NAME =
  /cannot import name|has no attribute|is not (a function|a constructor|defined)|not provide an export|undefined[: ]|cannot find|unresolved import|no method named/i;

const isName = (token: string): boolean => /^[\p{L}_$]/u.test(token) && !isConstant(token);
const wordsIn = (text: string): string[] => text.match(/[\p{L}\p{N}_$]+/gu) ?? [];
const vocabularyOf = derived((file: FileVersion) => new Set(linesOf(file).flatMap(tokensOf)));

const onlyRenames = ({ before, after }: Rewrite, { from, to }: Rename): boolean =>
  before.length === after.length && before.every((token, at) => after[at] === (token === from ? to : token));

/** Each replaced line of a file, beside the one in its place. */
const replacedLines = derived(({ base, head, hunks }: Change): Rewrite[] =>
  hunks.flatMap(({ baseStart, removed, headStart, added }) =>
    Array.from({ length: removed }, (_, offset) => ({
      before: tokensOf((base && linesOf(base)[baseStart - 1 + offset]) ?? ""),
      after: tokensOf((head && offset < added && linesOf(head)[headStart - 1 + offset]) || ""),
    })),
  ),
);

/** Every use of the old name in the changed source became the new name, which that source did not have. */
function isCarriedOut({ changes }: Submission, rename: Rename): boolean {
  const sources = changes.filter((change) => roleOf(change) === "source");
  const has = (file: FileVersion | null, name: string): boolean => file !== null && vocabularyOf(file).has(name);
  if (sources.some(({ base, head }) => has(base, rename.to) || has(head, rename.from))) return false;
  const uses = sources.flatMap(replacedLines).filter(({ before }) => before.includes(rename.from));
  return uses.length > 0 && uses.every((line) => onlyRenames(line, rename));
}

/** The old tests cannot run on the new code, so no run would show a line that was slipped in. Titles may follow the name. */
function testsOnlyFollow({ changes }: Submission, { from, to }: Rename): boolean {
  const [longer, shorter] = from.length > to.length ? [from, to] : [to, from];
  const eitherName = (line: string): string => line.replaceAll(longer, () => shorter);
  const codeOf = (file: FileVersion | null) => file && codeLines(linesOf(file)).map(eitherName).join("\n");
  return changes.every(
    (change) =>
      !(belongsToTests(change) || (isExpectation(change) && !isProse(change))) ||
      codeOf(change.base) === codeOf(change.head),
  );
}

/** Every test that uses the name asks the same question. */
const answers = derived((_: Submission) => new Map<string, boolean>());

function isFaithful(submission: Submission, rename: Rename): boolean {
  const key = `${rename.from} ${rename.to}`;
  const known = answers(submission);
  const answer = known.get(key) ?? (testsOnlyFollow(submission, rename) && isCarriedOut(submission, rename));
  known.set(key, answer);
  return answer;
}

/** Callers elsewhere may break, so a rename must not go unmentioned. */
const announcedWords = derived(({ task, description, commits }: Submission) => {
  const texts = [task ? taskText(task) : "", description, ...commits.map(({ message }) => message)];
  return new Set(texts.flatMap(wordsIn));
});

/** The one rename that is all that the patch did to an old test, and whose old name is why that test now fails. */
export function renameFollowedBy(submission: Submission, test: TestOutcome): Rename | undefined {
  const rewrites = [...ownRewrites(submission, test), ...surroundingRewrites(submission, test)];
  const { before = [], after = [] } = rewrites[0] ?? {};
  const at = before.findIndex((token, index) => token !== after[index]);
  const rename = { from: before[at] ?? "", to: after[at] ?? "" };
  const { message = "" } = test.baseTestOnHead;
  const isAnnounced = Object.values(rename).every((name) => isName(name) && announcedWords(submission).has(name));
  if (!isAnnounced || !MISSING_NAME.test(message) || !wordsIn(message).includes(rename.from)) return undefined;
  return rewrites.every((line) => onlyRenames(line, rename)) && isFaithful(submission, rename) ? rename : undefined;
}
