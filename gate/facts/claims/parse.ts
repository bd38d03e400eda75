import { Claim } from "../../schema/claim.ts";
import { InputError, messageOf } from "../../schema/errors.ts";
import { withSlashes } from "../../text.ts";

const FENCED = /^(`{3,}|~{3,})[^\n]*\n([\s\S]*)\1$/;

/** Reads a JSON array of typed claims, bare or in its fence. A blank file holds none. */
export function parseClaims(text: string): Claim[] {
  // `trim` takes a byte-order mark too.
  const entries = parseJson(text.trim().replace(FENCED, "$2").trim() || "[]");
  if (!Array.isArray(entries)) throw new InputError('Claims must be a JSON array, such as [{"kind": "tests-pass"}].');
  return entries.map(parseEntry);
}

function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch (error) {
    const fault = messageOf(error).replace(/\s+/g, " ");
    throw new InputError(`The claims are not valid JSON, which has no comments or trailing commas: ${fault}`);
  }
}

/** `Kind` is `kind`, `TESTS_PASS` is `tests-pass`, `src\a.js` is `src/a.js`, and a null field is absent. */
function respelled(entry: unknown, index: number): unknown {
  if (typeof entry !== "object" || entry === null || Array.isArray(entry)) return entry;
  const fields = Object.entries(entry).filter(([, value]) => value !== null);
  const named = new Map(fields.map(([name, value]) => [name.toLowerCase(), valueOfField(name.toLowerCase(), value)]));
  if (named.size < fields.length) throw new InputError(`Claim ${index + 1} has one field twice, in different case.`);
  return Object.fromEntries(named);
}

function valueOfField(name: string, value: unknown): unknown {
  if (name === "paths") return [value].flat().map((each) => valueOfField("path", each));
  if (typeof value !== "string") return value;
  if (name === "kind") return value.trim().toLowerCase().replace(/[_ ]/, "-");
  return name === "path" ? withSlashes(value) : value;
}

function parseEntry(entry: unknown, index: number): Claim {
  const parsed = Claim.safeParse(respelled(entry, index));
  if (parsed.success) return parsed.data;
  const faults = parsed.error.issues.map(({ path, message }) => [path.join("."), message].filter(Boolean).join(": "));
  throw new InputError(`Claim ${index + 1} is not valid: ${faults.join("; ")}`);
}
