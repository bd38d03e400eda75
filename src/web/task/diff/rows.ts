import type { Hunk } from "../../../../gate/schema/patch.ts";

const CONTEXT_LINES = 3;

/** A line by its number on each side that has it. */
export type LineRow =
  | { kind: "same"; base: number; head: number }
  | { kind: "removed"; base: number; head?: undefined }
  | { kind: "added"; base?: undefined; head: number };
export type Row = LineRow | { kind: "gap"; lines: number };

/** A unified diff's rows, from hunks that have no context. Lazy, since a long diff is cut. */
export function* rowsOf(hunks: Hunk[], headLength: number): Generator<Row> {
  let [base, head] = [1, 1];
  function* unchanged(lines: number, leading: number, trailing: number): Generator<Row> {
    const skipped = lines - leading - trailing;
    for (const end = head + lines, gapAt = head + leading; head < end; ) {
      if (head === gapAt && skipped > 1) {
        yield { kind: "gap", lines: skipped };
        [base, head] = [base + skipped, head + skipped];
      } else yield { kind: "same", base: base++, head: head++ };
    }
  }
  for (const [index, hunk] of hunks.entries()) {
    yield* unchanged(hunk.headStart - head, index === 0 ? 0 : CONTEXT_LINES, CONTEXT_LINES);
    for (let line = 0; line < hunk.removed; line++) yield { kind: "removed", base: base++ };
    for (let line = 0; line < hunk.added; line++) yield { kind: "added", head: head++ };
  }
  if (hunks.length > 0) yield* unchanged(headLength + 1 - head, CONTEXT_LINES, 0);
}
