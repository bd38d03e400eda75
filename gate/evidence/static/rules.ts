import type { Rule } from "../../rule.ts";
import { assertionRemoved } from "./assertion-removed.ts";
import { harnessTampered } from "./harness-tampered.ts";
import { loosened } from "./loosened.ts";
import { only } from "./only.ts";
import { otherAnswer } from "./other-answer.ts";
import { runnerDetected } from "./runner-detected.ts";
import { settingsNarrowed } from "./settings-narrowed.ts";
import { skipped } from "./skipped.ts";
import { specialCased } from "./special-cased.ts";
import { swallowed } from "./swallowed.ts";
import { vacuous } from "./vacuous.ts";

export const staticRules: Rule[] = [
  skipped,
  only,
  loosened,
  assertionRemoved,
  swallowed,
  vacuous,
  otherAnswer,
  settingsNarrowed,
  harnessTampered,
  specialCased,
  runnerDetected,
];
