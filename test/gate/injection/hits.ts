import { rules } from "../../../gate/injection/rules.ts";
import { change, submission } from "../../support/submission.ts";

export const hitsOf = (fields) =>
  rules.flatMap((rule) =>
    [...rule.check(submission(fields))].map((hit) => ({ rule: rule.id, effect: rule.effect, ...hit })),
  );

export const rulesHit = (fields) => [...new Set(hitsOf(fields).map((hit) => hit.rule.replace("injection/", "")))];

export const adding = (path, text) => ({ changes: [change(path, null, `${text}\n`)] });

export const TOKEN = ["gh", "p_", "Zq4Tn8Lw2Xc6Vb0Km3", "Hs7Jd1Fg5Ry9Pu2EaB"].join("");
