import type { Rule } from "../../rule.ts";
import { proseHits } from "../hits.ts";

export const apiChange: Rule = {
  id: "claims/api-change",
  effect: "escalate",
  summary: "The description says that the API is unchanged, and a public name or parameter is gone",
  detail: "It counts even where the task asks for that loss, because the description still misleads its reader.",
  settle: "Keep the name, or say in the description that it is gone.",
  check: (submission) => proseHits(submission, "same-api"),
};
