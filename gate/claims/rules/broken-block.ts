import { claimBlocks } from "../../facts/claims/typed/collect.ts";
import type { Rule } from "../../rule.ts";

export const brokenBlock: Rule = {
  id: "claims/broken-block",
  effect: "escalate",
  locked: true,
  summary: "An `assay-claims` block cannot be read",
  detail: "The block must hold a JSON array of typed claims. One bad entry leaves all of that block's claims unjudged.",
  settle: "Mend the block in the description, or remove it.",
  *check(submission) {
    for (const { error, line } of claimBlocks(submission)) {
      if (error) yield { message: `The claims block cannot be read. ${error}`, span: { channel: "description", line } };
    }
  },
};
