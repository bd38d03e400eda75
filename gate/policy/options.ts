import * as z from "zod";
import { Policy, RuntimeName, ServiceSettings, TestSettings } from "../schema/policy.ts";

export const policyJsonSchema = (): z.core.JSONSchema.BaseSchema => z.toJSONSchema(Policy, { io: "input" });

/** The name of every setting, at any depth. */
export function optionNames(): string[] {
  const names = new Set<string>();
  JSON.stringify(policyJsonSchema(), (key, value: object) => {
    if (key === "properties") for (const name of Object.keys(value)) names.add(name);
    return value;
  });
  return [...names];
}

/** The settings that may stand under these keys. */
export function optionsAt(keys: PropertyKey[]): string[] {
  const { budget, paths } = Policy.shape;
  if (keys.at(-1) === "runtime") return RuntimeName.options;
  if (keys.at(-2) === "services") return Object.keys(ServiceSettings.shape);
  if (keys.at(-1) === "tests") return Object.keys(TestSettings.shape);
  if (keys[0] === "paths") return Object.keys(paths.unwrap().element.shape);
  return Object.keys(keys[0] === "budget" ? budget.unwrap().shape : Policy.shape);
}
