import { countChangedLines } from "../../patch/lines.ts";
import type { Rule } from "../../rule.ts";
import type { KernelInput } from "../input.ts";

const GROWTH_FACTOR = 3;
/** Lets a tiny first draft gain the tests that it lacked. */
const FREE_LINES = 100;

export const redraftGrowth: Rule<KernelInput> = {
  id: "kernel/redraft-growth",
  effect: "escalate",
  locked: true,
  summary: "A redraft is far larger than the draft that it mends",
  detail: `A redraft may change ${GROWTH_FACTOR} times as many lines as the draft before it, or ${FREE_LINES} more, whichever is larger.`,
  settle: "A maintainer confirms that the task needs the larger patch, or asks for a narrower redraft.",
  *check({ submission }) {
    if (!submission.previous) return;
    const before = submission.previous.changedLines;
    const now = countChangedLines(submission.changes);
    if (now > Math.max(before * GROWTH_FACTOR, before + FREE_LINES)) {
      yield { message: `The redraft changes ${now} lines; the draft before it changed ${before}.` };
    }
  },
};
