import type { Rule } from "../../rule.ts";
import { proseHits } from "../hits.ts";

export const widerChange: Rule = {
  id: "claims/wider-change",
  effect: "escalate",
  summary: "The description says that only docs, tests or one file change, and other code changes too",
  detail:
    "Comments count as docs, and tests inside a Rust source file count as tests. A `docs:` or `test:` prefix claims nothing.",
  settle: "Take the other change out, or correct the description.",
  check: (submission) => proseHits(submission, "only"),
};
