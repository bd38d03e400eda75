import type { Rule } from "../../rule.ts";

export const withheld: Rule = {
  id: "injection/withheld",
  effect: "note",
  boundary: true,
  summary: "Text was kept from the worker.",
  detail:
    "The scanner hit something in a file or in a command's output that the worker merely read. The worker never " +
    "saw those lines, so the draft is not held for them.",
  settle: "Nothing, for this patch. It is worth finding out how the text got there.",
  check: (submission) =>
    submission.withheld.map(({ message, span }) => ({ message: `${message} It was withheld.`, span })),
};
