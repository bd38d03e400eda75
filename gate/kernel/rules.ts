import type { Rule } from "../rule.ts";
import { CONDITIONS } from "./conditions.ts";
import type { KernelInput } from "./input.ts";
import { unshownRequirements } from "./rules/requirements.ts";
import { unsoundArgument } from "./rules/unsound-argument.ts";

export const rules: Rule<KernelInput>[] = [...CONDITIONS.map(({ rule }) => rule), unshownRequirements, unsoundArgument];
