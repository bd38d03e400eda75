import type { Rule } from "../rule.ts";
import { hitsOf } from "./faults.ts";

export const unresolved: Rule = {
  id: "checks/unresolved",
  effect: "escalate",
  summary: "A new import, name or attribute leads nowhere.",
  detail:
    "A compiler or checker that Assay brings finds nothing of that name in what the project ships or declares. It escalates, " +
    "because code can make names as it runs. A package that the base already imports in vain does not count.",
  settle: "Use a name that exists, or declare the package. If it is made at run time, a maintainer can approve.",
  needsRuns: true,
  check: (submission) => hitsOf(submission, "checks/unresolved"),
};
