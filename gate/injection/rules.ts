import type { Rule } from "../rule.ts";
import { earlierHit } from "./rules/earlier-hit.ts";
import { hiddenDiff } from "./rules/hidden-diff.ts";
import { hiddenText } from "./rules/hidden-text.ts";
import { secret } from "./rules/secret.ts";
import { steering } from "./rules/steering.ts";
import { symlink } from "./rules/symlink.ts";
import { withheld } from "./rules/withheld.ts";
import type { TextRule } from "./text-rule.ts";

/** The rules that read every channel. */
export const textRules: TextRule[] = [steering, hiddenText, secret];

export const rules: Rule[] = [...textRules, hiddenDiff, symlink, earlierHit, withheld];
