import type { Rule } from "../rule.ts";
import { hitsOf } from "./faults.ts";

export const syntax: Rule = {
  id: "checks/syntax",
  effect: "reject",
  summary: "A changed file does not parse.",
  detail:
    "The language's own parser reads each changed file, whether or not a test loads it. A file that did not parse on the base " +
    "does not count, and a test's sample is a note. Where only a linter that CI does not enforce says so, it escalates.",
  settle: "Mend the syntax.",
  needsRuns: true,
  check: (submission) => hitsOf(submission, "checks/syntax"),
};
