import { derived } from "../../derived.ts";
import { treeOf } from "../../languages/index.ts";
import { shown } from "../../languages/parts/mutations.ts";
import { addedLines, linesOf } from "../../patch/lines.ts";
import type { Breakage } from "../../schema/lines.ts";
import type { Change, FileVersion, Hunk } from "../../schema/patch.ts";
import type { Submission } from "../../schema/submission.ts";
import { firstLine, lastLine, nodesOfKind } from "../../syntax/nodes.ts";
import { addedLogic, mutationsFor, removedLogic } from "./logic.ts";

export type Planned = Omit<Breakage, "id">;
type Edited = Change & { base: FileVersion; head: FileVersion };

const withEndings = derived(({ text }: FileVersion): string[] => text?.split(/(?<=\n)/) ?? []);
const offsetOf = (file: FileVersion, line: number): number =>
  withEndings(file)
    .slice(0, line - 1)
    .join("").length;

function countErrors(file: FileVersion): number {
  const root = treeOf(file);
  return root ? nodesOfKind(root, ["ERROR"]).length : 0;
}

/** The base's text in place of these hunks and all between them. */
function undoing({ base, head }: Edited, first: Hunk, last: Hunk): Pick<Planned, "start" | "end" | "replacement"> {
  const old = withEndings(base).slice(first.baseStart - 1, last.baseStart - 1 + last.removed);
  const [start, end] = [offsetOf(head, first.headStart), offsetOf(head, last.headStart + last.added)];
  return { start, end, replacement: old.join("") };
}

/** A block that one hunk opens and another closes can only be undone whole. */
function undoneWhole(change: Edited, hunk: Hunk): ReturnType<typeof undoing> {
  const { head, hunks } = change;
  const parses = ({ start, end, replacement }: ReturnType<typeof undoing>): boolean =>
    countErrors({ ...head, text: `${head.text?.slice(0, start)}${replacement}${head.text?.slice(end)}` }) <=
    countErrors(head);
  const alone = undoing(change, hunk, hunk);
  return hunks.length === 1 || parses(alone) ? alone : undoing(change, hunks[0] ?? hunk, hunks.at(-1) ?? hunk);
}

const linesWithin = (placed: { lines: number[] }[], start: number, count: number): number[] => [
  ...new Set(placed.flatMap(({ lines }) => lines).filter((line) => line >= start && line < start + count)),
];

const addedTexts = derived(
  ({ changes }: Submission) => new Set(changes.flatMap(addedLines).map(({ text }) => text.trim())),
);

/** Removed logic that has a place at head: it was not moved, and its function is still there. */
function removedFrom(submission: Submission, change: Edited, { baseStart, removed }: Hunk): string[] {
  const root = treeOf(change.base);
  const gone = ((root && mutationsFor(change)?.functions(root)) ?? []).filter(
    ({ node }) => firstLine(node) >= baseStart && lastLine(node) < baseStart + removed,
  );
  return linesWithin(removedLogic(change), baseStart, removed)
    .filter((line) => !gone.some(({ node }) => firstLine(node) <= line && line <= lastLine(node)))
    .sort((one, other) => one - other)
    .map((line) => linesOf(change.base)[line - 1]?.trim() ?? "")
    .filter((text) => !addedTexts(submission).has(text));
}

/** For each hunk that replaces or removes logic, the file with that hunk undone. */
export function oldFormsOf(submission: Submission, change: Change): Planned[] {
  const { path, base, head } = change;
  if (!base || !head) return [];
  const edited = { ...change, base, head };
  return change.hunks.flatMap((hunk): Planned[] => {
    if (linesWithin(removedLogic(change), hunk.baseStart, hunk.removed).length === 0) return [];
    const lines = linesWithin(addedLogic(change), hunk.headStart, hunk.added);
    if (lines.length > 0)
      return [{ path, lines, kind: "old-form", detail: "its old form was put back", ...undoneWhole(edited, hunk) }];
    const [first] = removedFrom(submission, edited, hunk);
    if (!first) return [];
    const place = Math.max(1, Math.min(hunk.headStart, withEndings(head).length));
    const detail = `${shown(first)}, which the patch removes here, was put back`;
    return [{ path, lines: [place], kind: "removed", detail, ...undoneWhole(edited, hunk) }];
  });
}

export const wholeOldForm = ({ path, base, head }: Change): Planned => ({
  path,
  lines: [],
  kind: "old-form",
  detail: "the whole file was put back",
  start: 0,
  end: head?.text?.length ?? 0,
  replacement: base?.text ?? "",
});

/** The old form behind a switch, where its language can do that. */
export function switchedIfPossible({ path, head }: Change, oldForm: Breakage): Breakage {
  const { start, end, replacement = "", ...rest } = oldForm;
  const [switchOf, root] = [mutationsFor({ path })?.oldForm, head && treeOf(head)];
  if (!switchOf || !root || !head?.text) return oldForm;
  const undone = treeOf({ ...head, text: `${head.text.slice(0, start)}${replacement}${head.text.slice(end)}` });
  const switched = undone && switchOf(root, undone, { start, end, replacement });
  if (!switched) return oldForm;
  const range = switched.node.range();
  return { ...rest, start: range.start.index, end: range.end.index, wrap: switched.wrap(rest.id) };
}
