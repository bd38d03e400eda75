import { derived } from "../../derived.ts";
import { roleOf } from "../../facts/roles.ts";
import { addedLines, type Line, removedLines } from "../../patch/lines.ts";
import type { Change, FileVersion } from "../../schema/patch.ts";
import type { Submission } from "../../schema/submission.ts";
import { hashOf, spell } from "./hash.ts";
import { readWords, type Streams, streamsOf, type Token } from "./tokens.ts";

type Side = "base" | "head";

/** A few tokens in a row that the patch brings into its files (`head`) or takes out of them (`base`). */
export interface Mark {
  id: string;
  stream: keyof Streams;
  side: Side;
  path: string;
  first: number;
  last: number;
  /** All of it lies in changed lines, so it stays the same wherever those lines are moved. */
  inside: boolean;
}

const WIDTHS = { code: 4, prose: 3, hidden: 1 } as const;
const STREAMS = ["code", "prose", "hidden"] as const;
/** Past this much text on one side, the largest files are left out: they are data, and would cost seconds. */
const TEXT_BUDGET = 4_000_000;

/** The hash of the `width` tokens that start at each position. */
function windows(tokens: Token[], width: number, side: Side): number[] {
  const hashes = tokens.map((token) => hashOf(token.text));
  const seed = hashOf(side);
  return hashes.slice(width - 1).map((_, start) => {
    let hash = seed;
    for (let at = start; at < start + width; at++)
      hash = Math.imul(hash ^ (hash >>> 15) ^ (hashes[at] ?? 0), 0x9e3779b1);
    return hash >>> 0;
  });
}

function* marksIn(file: FileVersion, lines: Line[], side: Side, unchanged: Set<number>): Iterable<Mark> {
  if (lines.length === 0) return;
  const changed = new Set(lines.map((line) => line.number));
  for (const stream of STREAMS) {
    const tokens = streamsOf(file)[stream];
    for (const [start, hash] of windows(tokens, WIDTHS[stream], side).entries()) {
      if (unchanged.has(hash)) continue;
      const numbers = tokens.slice(start, start + WIDTHS[stream]).map((token) => token.line);
      if (!numbers.some((number) => changed.has(number))) continue;
      const inside = numbers.every((number) => changed.has(number));
      yield {
        id: spell(hash),
        stream,
        side,
        path: file.path,
        first: numbers[0] ?? 0,
        last: numbers.at(-1) ?? 0,
        inside,
      };
    }
  }
}

/** What the other side has too is left out, so reformatting, moving and boilerplate leave no mark. */
function marksOn(side: Side, changes: Change[]): Mark[] {
  const linesIn = side === "head" ? addedLines : removedLines;
  const unchanged = new Set<number>();
  for (const other of changes.flatMap((change) => change[side === "head" ? "base" : "head"] ?? [])) {
    for (const stream of STREAMS) {
      for (const hash of windows(streamsOf(other)[stream], WIDTHS[stream], side)) unchanged.add(hash);
    }
  }
  return changes.flatMap((change) => {
    const file = change[side];
    return file ? [...marksIn(file, linesIn(change), side, unchanged)] : [];
  });
}

function withinBudget(changes: Change[]): Change[] {
  const sizeOf = ({ base, head }: Change): number => Math.max(base?.text?.length ?? 0, head?.text?.length ?? 0);
  let spent = 0;
  return changes
    .toSorted((a, b) => sizeOf(a) - sizeOf(b))
    .filter((change) => {
      spent += sizeOf(change);
      return spent <= TEXT_BUDGET;
    });
}

/** A file whose text is not read is known by its exact bytes. */
function markOfBlob({ path, base, head }: Change): Mark {
  const side = head ? "head" : "base";
  const id = spell(hashOf(`${side} ${(head ?? base)?.blob}`));
  return { id, stream: "prose", side, path, first: 1, last: 1, inside: true };
}

export const marksOf = derived((submission: Submission): Mark[] => {
  const changes = withinBudget(submission.changes.filter((change) => roleOf(change) !== "lock"));
  const read = new Set(changes.filter(({ base, head }) => (head ?? base)?.text !== null));
  const unread = submission.changes.filter((change) => !read.has(change));
  return [...marksOn("head", changes), ...marksOn("base", changes), ...unread.map(markOfBlob)];
});

/** The marks of text outside any file. The same words in a comment give the same marks. */
export function marksOfText(text: string): string[] {
  const words: Token[] = [];
  readWords(text, 1, words);
  return windows(words, WIDTHS.prose, "head").map(spell);
}

/** Every mark of the patch and of the text that comes with it. */
export const allMarksOf = derived((submission: Submission): Set<string> => {
  const { description, branch, commits, changes } = submission;
  const texts = [description, branch ?? "", ...commits.map((each) => each.message)];
  const newPaths = changes.filter((change) => change.base?.path !== change.path).map((change) => change.path);
  return new Set([...marksOf(submission).map((mark) => mark.id), ...[...texts, ...newPaths].flatMap(marksOfText)]);
});

/** The marks that `wanted` picks, unless there are none. */
export function preferring(marks: Mark[], wanted: (mark: Mark) => boolean): Mark[] {
  const picked = marks.filter(wanted);
  return picked.length > 0 ? picked : marks;
}

export const sortedIds = (marks: Mark[]): string[] => [...new Set(marks.map((mark) => mark.id))].sort();
