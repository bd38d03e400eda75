import * as z from "zod";
import { Policy } from "../schema/policy.ts";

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
