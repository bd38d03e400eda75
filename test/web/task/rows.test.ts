import * as fc from "fast-check";
import { expect, test } from "vitest";
import { changesBetween } from "../../../src/web/task/diff/between-drafts.ts";
import { rowsOf } from "../../../src/web/task/diff/rows.ts";

const lines = fc.array(fc.constantFrom("a", "b", "c", "d", "e"), { maxLength: 30 });
const draftOf = (content) => {
  const text = content.map((line) => `${line}\n`).join("");
  return [{ path: "f", base: null, head: { path: "f", kind: "file", blob: text, text }, hunks: [] }];
};

test("a diff's rows account for every line of both sides, and call only equal lines the same", async () => {
  const property = fc.property(lines, lines, (before, after) => {
    const [change] = changesBetween(draftOf(before), draftOf(after));
    if (!change) return void expect(after).toEqual(before);
    let [base, head] = [0, 0];
    for (const row of rowsOf(change.hunks, after.length)) {
      const length = row.kind === "gap" ? row.lines : 1;
      if (row.kind === "gap" || row.kind === "same")
        expect(after.slice(head, head + length)).toEqual(before.slice(base, base + length));
      if (row.kind !== "added") base += length;
      if (row.kind !== "removed") head += length;
      expect([row.base ?? base, row.head ?? head]).toEqual([base, head]);
    }
    expect([base, head]).toEqual([before.length, after.length]);
  });
  await fc.assert(property, { seed: 7, numRuns: 300 });
});
