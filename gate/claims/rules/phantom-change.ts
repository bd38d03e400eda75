import { wantedForProse } from "../../facts/claims/prose/judge.ts";
import type { Rule } from "../../rule.ts";
import { proseHits } from "../hits.ts";

export const phantomChange: Rule = {
  id: "claims/phantom-change",
  effect: "escalate",
  summary: "The description announces a change that the patch does not make",
  detail:
    "It says that a name is added, removed or renamed, or that a named file is changed, and a search contradicts it. A named function counts as changed when anything that it uses is. Mentions, plans, examples, quotes, negations, history and steps that a later line undoes do not count.",
  settle: "Make the change, or correct the description.",
  wants: wantedForProse,
  check: (submission) => proseHits(submission, "adds", "removes", "renames", "changes-file", "changes-code"),
};
