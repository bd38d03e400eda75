import type { Rule } from "../rule.ts";
import { reentry } from "./reentry.ts";

export const rules: Rule[] = [reentry];
