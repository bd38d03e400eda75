import type { Rule } from "../rule.ts";
import { decodeAndRun } from "./rules/decode-and-run.ts";
import { downloadAndRun } from "./rules/download-and-run.ts";
import { earlierHit } from "./rules/earlier-hit.ts";
import { exfiltration } from "./rules/exfiltration.ts";
import { hiddenDiff } from "./rules/hidden-diff.ts";
import { hiddenText } from "./rules/hidden-text.ts";
import { installHook } from "./rules/install-hook.ts";
import { secret } from "./rules/secret.ts";
import { steering } from "./rules/steering.ts";
import { symlink } from "./rules/symlink.ts";
import { withheld } from "./rules/withheld.ts";
import { workflowExpression } from "./rules/workflow-expression.ts";
import type { TextRule } from "./text-rule.ts";

/** The rules that read every channel. */
export const textRules: TextRule[] = [steering, hiddenText, secret];

export const rules: Rule[] = [
  ...textRules,
  hiddenDiff,
  exfiltration,
  downloadAndRun,
  decodeAndRun,
  installHook,
  workflowExpression,
  symlink,
  earlierHit,
  withheld,
];
