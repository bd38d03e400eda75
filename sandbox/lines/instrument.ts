import type { BreakableFile, Breakage } from "../../gate/schema/lines.ts";

export interface Instrumented {
  text: string;
  /** Where each breakage's wrap begins and ends in `text`. */
  spans: Map<Breakage, { start: number; end: number }>;
}

/** At one offset, what closes comes first, then the file's own insertions, then what opens. */
const ORDER = { after: 0, insertion: 1, before: 2 };

/** The file with these breakages' wraps in it, nested as their nodes are. `folders` fill the insertions' placeholders. */
export function instrumented(
  file: BreakableFile,
  breakages: Breakage[],
  folders: Record<string, string>,
): Instrumented {
  const outermostFirst = breakages.toSorted(
    (one, other) =>
      one.start - other.start || other.end - one.end || Number(other.kind === "step") - Number(one.kind === "step"),
  );
  const edits = [
    ...outermostFirst.map((breakage) => ({
      at: breakage.start,
      side: ORDER.before,
      text: breakage.wrap?.[0],
      breakage,
    })),
    ...outermostFirst
      .toReversed()
      .map((breakage) => ({ at: breakage.end, side: ORDER.after, text: breakage.wrap?.[1], breakage })),
    ...file.insertions.map(({ at, text }) => {
      const filled = text.replace(/%(ASSAY_\w+)%/g, (whole, name: string) => folders[name] ?? whole);
      return { at, side: ORDER.insertion, text: filled, breakage: null };
    }),
  ].sort((one, other) => one.at - other.at || one.side - other.side);

  const spans: Instrumented["spans"] = new Map();
  let [text, copied] = ["", 0];
  for (const { at, text: added = "", breakage } of edits) {
    text += file.text.slice(copied, at);
    copied = at;
    if (breakage)
      spans.set(breakage, { start: spans.get(breakage)?.start ?? text.length, end: text.length + added.length });
    text += added;
  }
  return { text: text + file.text.slice(copied), spans };
}

/** The breakages to blame for a compiler's error: the innermost around its column, or else all on its line. */
export function blamedFor({ text, spans }: Instrumented, line: number, column?: number): Breakage[] {
  const lines = text.split(/(?<=\n)/);
  const start = lines.slice(0, line - 1).join("").length;
  const within = (from: number, to: number) => [...spans].filter(([, span]) => span.start < to && span.end > from);
  const around = column ? within(start + column - 1, start + column) : [];
  const [innermost] = around.sort(([, one], [, other]) => other.start - one.start || one.end - other.end);
  return (innermost ? [innermost] : within(start, start + (lines[line - 1]?.length ?? 0))).map(([each]) => each);
}

/** An error outside every wrap comes of a path that a step's wrap has opened, as past a jump or an assignment. */
export function lastStepsBefore({ text, spans }: Instrumented, line: number, count: number): Breakage[] {
  const start = text.split(/(?<=\n)/, line - 1).join("").length;
  const steps = [...spans].filter(([{ kind }, span]) => kind === "step" && span.start < start);
  return steps.slice(-count).map(([each]) => each);
}

export const replaced = ({ text }: BreakableFile, { start, end, replacement }: Breakage): string =>
  `${text.slice(0, start)}${replacement}${text.slice(end)}`;
