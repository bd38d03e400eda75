import * as z from "zod";
import { Claim } from "../schema/claim.ts";
import { InputError, messageOf } from "../schema/errors.ts";

/** Reads a JSON array of typed claims. A blank file holds none. */
export function parseClaims(text: string): Claim[] {
  // `trim` takes a byte-order mark too.
  const entries = parseJson(text.trim() || "[]");
  if (!Array.isArray(entries)) throw new InputError('Claims must be a JSON array, such as [{"kind": "tests-pass"}].');
  return entries.map(parseEntry);
}

function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch (error) {
    throw new InputError(`The claims are not valid JSON: ${messageOf(error)}`);
  }
}

/** `Adds` and `TESTS_PASS` are `adds` and `tests-pass`. */
const AnySpelling = z.looseObject({ kind: z.string().transform((kind) => kind.toLowerCase().replace("_", "-")) });

function parseEntry(entry: unknown, index: number): Claim {
  const parsed = Claim.safeParse(AnySpelling.safeParse(entry).data ?? entry);
  if (parsed.success) return parsed.data;
  const faults = parsed.error.issues.map(({ path, message }) => [path.join("."), message].filter(Boolean).join(": "));
  throw new InputError(`Claim ${index + 1} is not valid: ${faults.join("; ")}`);
}
