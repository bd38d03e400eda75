import type { Rule } from "../rule.ts";
import { newError } from "./new-error.ts";

export const rules: Rule[] = [newError];
