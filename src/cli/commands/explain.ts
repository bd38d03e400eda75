import { InputError } from "../../../gate/schema/errors.ts";
import { ALL_RULES } from "../../../gate/stages.ts";
import { explanationOf } from "../../report/rule-text.ts";
import type { CommonOptions } from "../options.ts";
import type { Result } from "../result.ts";

export async function explain(_options: CommonOptions, name?: string): Promise<Result> {
  if (name === undefined) {
    const lines = ALL_RULES.map(({ id, effect, summary }) => `${id.padEnd(30)} ${effect.padEnd(9)} ${summary}`);
    return { json: { rules: ALL_RULES }, text: () => lines.join("\n"), exitCode: 0 };
  }
  const wanted = name.trim().toLowerCase();
  const rule = ALL_RULES.find(({ id }) => id === wanted);
  if (!rule) {
    const meant = ALL_RULES.filter(({ id }) => id.endsWith(`/${wanted}`)).map(({ id }) => `"${id}"`);
    const hint = meant.length > 0 ? `Did you mean ${meant.join(" or ")}?` : "`assay explain` lists the rules.";
    throw new InputError(`there is no rule "${name}". ${hint}`);
  }
  return { json: { rule: rule.id, ...rule }, text: () => `${rule.id}\n\n${explanationOf(rule)}`, exitCode: 0 };
}
