import type { Rule } from "../../rule.ts";
import { proseHits } from "../hits.ts";

export const widerChange: Rule = {
  id: "claims/wider-change",
  effect: "escalate",
  summary: "The description says that only some files change, or how many, and the patch contradicts it",
  detail:
    "Comments count as docs, and tests inside a Rust source file count as tests. A `docs:` or `test:` prefix claims nothing. A count of files may leave out all but source code.",
  settle: "Take the other change out, or correct the description.",
  check: (submission) => proseHits(submission, "only", "changes-files"),
};
