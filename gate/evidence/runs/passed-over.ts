import type { Rule } from "../../rule.ts";
import { because } from "./wording.ts";

export const passedOver: Rule = {
  id: "tests/passed-over",
  effect: "note",
  summary: "Another project may use the changed code, and its tests do not work here.",
  detail:
    "It has no runner that Assay knows, or nothing shows that it uses the change and its tests do not work on base " +
    "either. The changed code's own project is never passed over.",
  settle: "Give that project's paths a `tests.command` in .github/assay.yml, or `tests: none`.",
  settledBy: "operator",
  needsRuns: true,
  *check({ evidence }) {
    for (const { root, error } of evidence?.passedOver ?? [])
      yield { message: `Tests in ${root === "." ? "the repository's root" : root} were not counted${because(error)}` };
  },
};
