import { rules as checks } from "./checks/rules.ts";
import { rules as claims } from "./claims/rules.ts";
import { rules as tests } from "./evidence/rules.ts";
import { rules as injection } from "./injection/rules.ts";
import { rules as intent } from "./intent/rules.ts";
import { rules as kernel } from "./kernel/rules.ts";
import type { Rule } from "./rule.ts";

/** The stages that examine a submission. The kernel then examines what they found. */
export const EXAMINING = { injection, intent, tests, checks, claims } as const;
export type ExaminingStage = keyof typeof EXAMINING;

export const KERNEL_RULES = kernel;

export type RuleText = Omit<Rule, "check">;

export const ALL_RULES: RuleText[] = [...Object.values(EXAMINING).flat(), ...kernel];
