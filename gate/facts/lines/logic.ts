import { derived } from "../../derived.ts";
import { languageFor, treeOf } from "../../languages/index.ts";
import type { Mutation, Mutations } from "../../languages/parts/mutations.ts";
import { countChangedLines, type Line } from "../../patch/lines.ts";
import { areLinesOff } from "../../policy/settings.ts";
import type { Change, FileVersion } from "../../schema/patch.ts";
import type { Submission } from "../../schema/submission.ts";
import { firstLine, lastLine, type SyntaxNode } from "../../syntax/nodes.ts";
import { changedCode } from "../code-lines.ts";
import { isCode, isHarness, roleOf } from "../roles.ts";
import { isInlineTestLine } from "../test-code/inline.ts";

export interface PlacedMutation {
  mutation: Mutation;
  /** The changed lines that it speaks for. */
  lines: number[];
}

const SAYS_GENERATED = /@generated|\bgenerated\b.*\bdo not (edit|modify)\b|\bauto-?generated\b/i;
const HAS_SUBSTANCE = /[\p{L}\p{N}"'`]/u;

export const saysItIsGenerated = (file: FileVersion | null): boolean =>
  (file?.text ?? "").split("\n", 10).some((line) => /^\W/.test(line) && SAYS_GENERATED.test(line));

export const mutationsFor = ({ path }: { path: string }): Mutations | undefined => languageFor(path)?.mutations;

/** The changed files of product code. Only the base can vouch that one is generated, since an author writes headers. */
export const productCodeOf = derived(({ changes }: Submission): Change[] =>
  changes.filter(
    (change) =>
      change.head?.text &&
      isCode(change.path) &&
      roleOf(change) === "source" &&
      !isHarness(change) &&
      !(saysItIsGenerated(change.base) && saysItIsGenerated(change.head)),
  ),
);

/** Those that the review map covers. */
export const mappedChangesOf = (submission: Submission): Change[] =>
  productCodeOf(submission).filter(({ path }) => !areLinesOff(submission.policy, path));

const MOST_LINES = 5000;
export const TOO_MANY_LINES = `Assay breaks at most ${MOST_LINES} changed lines of a patch`;

/** Of those, the files that fit within the limit, the smallest first. No budget would reach the rest. */
export const breakableChangesOf = derived((submission: Submission): Change[] => {
  const mapped = mappedChangesOf(submission);
  const sizeOf = (change: Change): number => countChangedLines([change]);
  let total = 0;
  const fitting = mapped
    .toSorted((one, other) => sizeOf(one) - sizeOf(other))
    .filter((change) => {
      total += sizeOf(change);
      return total <= MOST_LINES;
    });
  return mapped.filter((change) => fitting.includes(change));
});

export const substantialLines = (file: FileVersion | null, lines: Line[]): Line[] =>
  lines.filter(({ number, text }) => file && HAS_SUBSTANCE.test(text) && !isInlineTestLine(file, number));

const between = (first: number, last: number): number[] =>
  Array.from({ length: last - first + 1 }, (_, offset) => first + offset);

/** A line takes the mutations that start on it. One with none, such as a lone argument, takes the nearest around it. */
function placed(file: FileVersion | null, changed: Line[]): PlacedMutation[] {
  const wanted = new Set(substantialLines(file, changed).map(({ number }) => number));
  const [root, mutations] = file && wanted.size > 0 ? [treeOf(file), mutationsFor(file)] : [];
  if (!root || !mutations) return [];
  const linesIn = (node: SyntaxNode): number[] =>
    between(firstLine(node), lastLine(node)).filter((line) => wanted.has(line));
  const all = mutations
    .of(root, (node) => linesIn(node).length > 0)
    .map((mutation) => {
      const node = mutation.about ?? mutation.node;
      const lines = wanted.has(firstLine(node)) ? [firstLine(node)] : [];
      const reach = mutation.firstLineOnly ? [] : linesIn(node);
      return { mutation, lines, reach, height: lastLine(node) - firstLine(node) };
    });
  const heights = new Map(all.flatMap(({ lines }) => lines.map((line) => [line, -1])));
  for (const { lines, reach, height } of all.toSorted((one, other) => one.height - other.height)) {
    const adopted = reach.filter((line) => (heights.get(line) ?? height) === height);
    for (const line of adopted) heights.set(line, height);
    lines.push(...adopted);
  }
  return all.filter(({ lines }) => lines.length > 0).map(({ mutation, lines }) => ({ mutation, lines }));
}

/** The mutations of the lines that a change adds. A line that has one is a line of logic. */
export const addedLogic = derived((change: Change): PlacedMutation[] =>
  saysItIsGenerated(change.head) ? [] : placed(change.head, changedCode(change).head),
);

export const removedLogic = derived((change: Change): PlacedMutation[] =>
  placed(change.base, changedCode(change).base),
);

/** In code that Assay cannot break, any line may be logic. */
export function changesLogic(change: Change): boolean {
  if (mutationsFor(change) && !saysItIsGenerated(change.head))
    return addedLogic(change).length + removedLogic(change).length > 0;
  return (["base", "head"] as const).some(
    (side) => substantialLines(change[side], changedCode(change)[side]).length > 0,
  );
}
