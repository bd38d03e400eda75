import { derived } from "../derived.ts";
import { lineCounter, linesOf } from "../patch/lines.ts";
import type { Effect } from "../schema/finding.ts";
import type { FileVersion } from "../schema/patch.ts";
import type { Submission } from "../schema/submission.ts";
import { CHANNELS, type Channel, sourceOf } from "./channels.ts";
import { type Addition, additionsOf } from "./new-lines.ts";

/** A stretch of untrusted text. */
export interface Passage {
  channel: Channel;
  text: string;
  firstLine: number;
  /** Set when the text is part of a changed file. */
  addition?: Addition;
}

/** What a detector saw, on lines counted from the passage's first, which is 0. */
export interface Sighting {
  first: number;
  last: number;
  /** Completes "The description holds …". */
  what: string;
  /** In place of the rule's own. */
  effect?: Effect;
}

export type Detector = (passage: Passage) => Sighting[];

/** Enough to join a new line to the old sentence, comment or key that it continues. */
const CONTEXT_LINES = 3;

function passagesIn(addition: Addition): Passage[] {
  const windows: { first: number; last: number }[] = [];
  for (const { number } of addition.lines) {
    const open = windows.at(-1);
    if (open && number - CONTEXT_LINES <= open.last + 1) open.last = number + CONTEXT_LINES;
    else windows.push({ first: Math.max(1, number - CONTEXT_LINES), last: number + CONTEXT_LINES });
  }
  return windows.map(({ first, last }) => ({
    channel: "added-lines",
    text: textBetween(addition.file, first, last),
    firstLine: first,
    addition,
  }));
}

function textBetween(file: FileVersion, first: number, last: number): string {
  const lines = linesOf(file).slice(first - 1, last);
  return lines.join("\n");
}

export const passagesOf = derived((submission: Submission): Passage[] => [
  ...additionsOf(submission).flatMap(passagesIn),
  ...CHANNELS.flatMap((channel) =>
    (sourceOf(channel).texts?.(submission) ?? []).flatMap((text) => (text ? { channel, text, firstLine: 1 } : [])),
  ),
]);

export const linesIn = derived((passage: Passage): string[] => passage.text.split("\n"));

/** The sightings of stretches of text, which are given in rising order. */
export function sightingsAt(text: string, stretches: { start: number; end: number; what: string }[]): Sighting[] {
  const [firstLineAt, lastLineAt] = [lineCounter(text), lineCounter(text)];
  return stretches.map(({ start, end, what }) => ({ first: firstLineAt(start), last: lastLineAt(end - 1), what }));
}
