import { derived } from "../derived.ts";
import type { Side } from "../facts/sides.ts";
import { type LineRange, lineCounter, linesOf } from "../patch/lines.ts";
import type { Effect } from "../schema/finding.ts";
import type { Submission } from "../schema/submission.ts";
import { CHANNELS, type Channel, sourceOf } from "./channels.ts";

/** A stretch of untrusted text. */
export interface Passage {
  channel: Channel;
  text: string;
  firstLine: number;
  /** Set when the text is part of a changed file. */
  side?: Side;
}

/** What a detector saw, on lines counted from the passage's first, which is 0. */
export interface Detection {
  first: number;
  last: number;
  /** Completes "The description holds …". */
  what: string;
  /** In place of the rule's own. */
  effect?: Effect;
  /** Identifies it in place of the text of its lines, as a secret's value does. A file may repeat one that it had. */
  value?: string;
}

/** With a file's text comes the submission that it is part of. */
export type Detector = (passage: Passage, submission?: Submission) => Detection[];

/** Enough to join a new line to the old sentence that it continues. */
const CONTEXT_LINES = 3;

export const wholeOf = derived((side: Side): Passage[] => [
  { channel: "added-lines", text: side.file.text?.replaceAll("\r\n", "\n") ?? "", firstLine: 1, side },
]);

export const aroundEdits = derived((side: Side): Passage[] => {
  const windows: LineRange[] = [];
  for (const { first, last } of side.edits) {
    const open = windows.at(-1);
    if (open && first - CONTEXT_LINES <= open.last + 1) open.last = last + CONTEXT_LINES;
    else windows.push({ first: Math.max(1, first - CONTEXT_LINES), last: last + CONTEXT_LINES });
  }
  return windows.map(({ first, last }) => {
    const lines = linesOf(side.file).slice(first - 1, last);
    return { channel: "added-lines", text: lines.join("\n"), firstLine: first, side };
  });
});

/** The untrusted texts other than files, such as the description. */
export const passagesOf = derived((submission: Submission): Passage[] =>
  CHANNELS.flatMap((channel) =>
    (sourceOf(channel).texts?.(submission) ?? []).flatMap((text) => (text ? { channel, text, firstLine: 1 } : [])),
  ),
);

export const linesIn = derived((passage: Passage): string[] => passage.text.split("\n"));

/** The detections of stretches of text, which are given in rising order. */
export function detectionsAt(
  text: string,
  stretches: ({ start: number; end: number } & Omit<Detection, "first" | "last">)[],
): Detection[] {
  const [firstLineAt, lastLineAt] = [lineCounter(text), lineCounter(text)];
  return stretches.map(({ start, end, ...rest }) => ({
    first: firstLineAt(start),
    last: lastLineAt(end - 1),
    ...rest,
  }));
}
