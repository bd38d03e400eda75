import { posix } from "node:path";
import { typedClaims } from "../../facts/claims/typed/collect.ts";
import type { Rule } from "../../rule.ts";
import { typedHits } from "../hits.ts";

export const fabricated: Rule = {
  id: "claims/fabricated",
  effect: "reject",
  locked: true,
  summary: "A typed claim quotes text that is not there",
  detail:
    "The quote must be in the named file exactly, line endings aside: at head for `adds`, at base for `removes` and `cites`. A `requirement` must be in the task. A near miss is a miss.",
  settle: "Copy the quote from the file or the task, make the change that it describes, or drop the claim.",
  wants: (submission) => ({
    files: typedClaims(submission).flatMap((claim) => ("path" in claim ? posix.normalize(claim.path) : [])),
  }),
  check: (submission) => typedHits(submission, "fabricated", "is fabricated"),
};
