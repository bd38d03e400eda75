import type { Rule } from "../../rule.ts";
import { typedHits } from "../hits.ts";

export const refuted: Rule = {
  id: "claims/refuted",
  effect: "reject",
  locked: true,
  summary: "A typed claim is false",
  detail:
    "The bytes or the runs contradict it: the quoted lines were not added or not removed, the named test does not go from failing to passing, the patch brought a failure, or another path changed.",
  settle: "Make the claim true, or drop it.",
  check: (submission) => typedHits(submission, "refuted", "is false"),
};
