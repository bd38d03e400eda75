import type { Rule } from "../rule.ts";
import { secret } from "./rules/secret.ts";
import type { TextRule } from "./text-rule.ts";

/** The rules that read every channel. */
export const textRules: TextRule[] = [secret];

export const rules: Rule[] = [...textRules];
