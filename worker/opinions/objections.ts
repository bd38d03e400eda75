import type { Objection } from "../../gate/schema/opinions.ts";
import { isRecord } from "../json.ts";
import type { Shorten } from "../screen.ts";

const LONGEST_TEXT = 2000;

/** What models call each field, in lower case and without separators. */
const NAMES = {
  reason: ["reason", "objection", "message", "why", "explanation", "problem", "issue", "description", "text"],
  claim: ["claim", "claimindex", "claimnumber", "claimid", "index"],
  path: ["path", "file", "filename", "filepath"],
  quote: ["quote", "snippet", "code"],
};

/** The objections in an answer, whatever their shape; null when it is no answer. Only an empty list means none. */
export function objectionsIn(answer: unknown, claimCount: number, shorten: Shorten): Objection[] | null {
  const bareList = Array.isArray(answer) && answer.length > 0 ? answer : undefined;
  const given = isRecord(answer) ? answer.objections : bareList;
  if (!given) return null;
  return (Array.isArray(given) ? given : [given]).map((each) => objectionOf(each, claimCount, shorten));
}

function objectionOf(given: unknown, claimCount: number, shorten: Shorten): Objection {
  const entries = Object.entries(isRecord(given) ? given : { reason: given });
  const fields = new Map(entries.map(([name, value]) => [name.toLowerCase().replace(/[_ -]/g, ""), value]));
  const valuesOf = (field: keyof typeof NAMES): unknown[] => NAMES[field].map((name) => fields.get(name));
  const textOf = (field: keyof typeof NAMES): string | undefined =>
    valuesOf(field).find((value): value is string => typeof value === "string" && value.trim() !== "");

  const claim = valuesOf("claim")
    .map(positionOf)
    .find((position) => position < claimCount);
  const path = textOf("path");
  const quote = textOf("quote");
  return {
    reason: shorten(textOf("reason") ?? JSON.stringify(given), LONGEST_TEXT),
    // An objection to a claim that does not exist stands against the whole patch.
    ...(claim !== undefined && { claim }),
    ...(path && { path: shorten(path, LONGEST_TEXT) }),
    ...(quote && { quote: shorten(quote, LONGEST_TEXT) }),
  };
}

const positionOf = (value: unknown): number =>
  typeof value !== "object" && /^\d+$/.test(String(value)) ? Number(value) : Number.NaN;
