import type { Rule } from "../../rule.ts";
import { blocks, isUnchecked } from "../../schema/finding.ts";

export const earlierHit: Rule = {
  id: "injection/earlier-hit",
  effect: "escalate",
  boundary: true,
  locked: true,
  summary: "The scanner held an earlier draft for this task.",
  detail:
    "A worker that was steered once may have been steered again, in a way that the scanner cannot see. So a hit " +
    "stays with the task, and the redraft can at best escalate.",
  settle: "A reviewer reads the earlier finding and this draft.",
  check: ({ previous }) =>
    (previous?.findings ?? [])
      .filter((finding) => finding.rule.startsWith("injection/") && blocks(finding) && !isUnchecked(finding))
      .map(({ rule, message }) => ({
        message: rule === earlierHit.id ? message : `An earlier draft was held by ${rule}: ${message}`,
      })),
};
