import type { Rule } from "../../rule.ts";
import { proseHits } from "../hits.ts";

export const testCount: Rule = {
  id: "claims/test-count",
  effect: "escalate",
  summary: "The description counts more new tests than the patch adds",
  detail: "Table rows, parameters and subtests may each be counted as a test. A count that is too low is no fault.",
  settle: "Add the missing tests, or correct the count.",
  check: (submission) => proseHits(submission, "adds-tests"),
};
