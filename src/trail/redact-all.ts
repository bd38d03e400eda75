import { redact } from "../../gate/facts/secrets/redact.ts";

/** JSON with no secret in any of its strings. */
export function redactedJson(value: unknown, indent?: number): string {
  return JSON.stringify(
    value,
    (_key, each: unknown) => (typeof each === "string" ? redact(each.toWellFormed()) : each),
    indent,
  );
}

export const redactAll = <Value>(value: Value): Value => JSON.parse(redactedJson(value));
