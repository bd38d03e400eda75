import { diffArrays } from "diff";
import { derived } from "../../derived.ts";
import { roleOf } from "../../facts/roles.ts";
import { linesOf } from "../../patch/lines.ts";
import type { Change } from "../../schema/patch.ts";
import type { Submission } from "../../schema/submission.ts";
import type { TestOutcome } from "../outcomes.ts";
import { testCasesOf } from "../syntax/cases.ts";
import type { Declaration } from "./declarations.ts";
import { successionOf } from "./succession.ts";
import { tokensOf } from "./values.ts";

/** One line of a test or of its data, and what became of it. `after` is empty for a line that was dropped. */
export interface Rewrite {
  before: string[];
  after: string[];
}

const COMMENT = /^\s*(\/\/|\/\*|\*|#(?!\[))/;
const IMPORT = /^\s*(import|from|use|package|extern crate)\b|\brequire\(|^\s*\} from /;
const FAILURE_MESSAGE = /^\s*t\.(Error|Fatal|Log)f?\(/;
const MOST_LINES_COMPARED = 200;

export const codeLines = (lines: string[]): string[] =>
  lines.filter((line) => /\w/.test(line) && !COMMENT.test(line) && !IMPORT.test(line)).map((line) => line.trim());

/** Each removed line with the added line that is most like it. */
function paired(removed: string[], added: string[]): Rewrite[] {
  const candidates = added.slice(0, MOST_LINES_COMPARED).map(tokensOf);
  return removed.map((line) => {
    const before = tokensOf(line);
    const known = new Set(before);
    const likeness = candidates.map(
      (tokens) => tokens.filter((token) => known.has(token)).length / Math.max(tokens.length, before.length),
    );
    const [after = []] = candidates.splice(likeness.indexOf(Math.max(...likeness)), 1);
    return { before, after };
  });
}

function rewritesBetween(before: string[], after: string[]): Rewrite[] {
  const unworded = (lines: string[]): string[] =>
    codeLines(lines).map((line) => (FAILURE_MESSAGE.test(line) ? "fail" : line));
  const [old, current] = [unworded(before), unworded(after)];
  const parts = diffArrays(old, current, { maxEditLength: MOST_LINES_COMPARED });
  if (!parts) return paired(old, []);
  return parts.flatMap((part, index) => {
    const next = parts[index + 1];
    return part.removed ? paired(part.value, next?.added ? next.value : []) : [];
  });
}

/** A test's lines without its title, which may be reworded freely. */
const bodyOf = ({ file, test }: Declaration): string[] =>
  linesOf(file)
    .slice(test.line - 1, test.endLine)
    .join("\n")
    .replace(test.title, "")
    .split("\n");

/** What a file's change does outside its tests: to tables, helpers and snapshots. */
const sharedRewrites = derived(({ base, head, hunks }: Change): Rewrite[] => {
  if (!base || !head) return [];
  const shared = [...linesOf(base)];
  for (const test of testCasesOf(base)) shared.fill("", test.line - 1, test.endLine);
  return hunks.flatMap(({ baseStart, removed, headStart, added }) =>
    rewritesBetween(
      shared.slice(baseStart - 1, baseStart - 1 + removed),
      linesOf(head).slice(headStart - 1, headStart - 1 + added),
    ),
  );
});

const supportRewrites = derived(({ changes }: Submission): Rewrite[] =>
  changes.filter((change) => ["fixture", "test-support"].includes(roleOf(change))).flatMap(sharedRewrites),
);

/** The lines of an old test that the patch rewrote. */
export function ownRewrites(submission: Submission, test: TestOutcome): Rewrite[] {
  const old = test.declared.base;
  return old ? rewritesBetween(bodyOf(old), successionOf(submission, test).successors.flatMap(bodyOf)) : [];
}

/** The rewritten lines that an old test may read from outside its own body. */
export function surroundingRewrites(submission: Submission, test: TestOutcome): Rewrite[] {
  const change = test.declared.base?.change;
  const inItsFile = change && roleOf(change) === "test" ? sharedRewrites(change) : [];
  return [...inItsFile, ...supportRewrites(submission)];
}
