import { findSecrets, fingerprintOf } from "./find.ts";
import { isLabelledExample } from "./placeholders.ts";

const SECRET_NAME = "(?:pass(?:word|wd|phrase)|secret|token|(?:api|secret|access|private)[-_]?key|authorization)";
/** Already redacted, a template, or the version of a package such as jsonwebtoken. */
const NO_SECRET = String.raw`(?:\w{1,10} )?\[secret|\$\{|[~^]?\d{1,4}\.\d{1,4}\.\d`;
/** What stands before a value that is known only by its name, and that value. */
const NAMED_VALUES = [
  [`${SECRET_NAME}" ?: ?"`, String.raw`(?:[^"\\\n]|\\.){1,4000}`],
  [String.raw`${SECRET_NAME}\\" ?: ?\\"`, String.raw`(?:[^"\\\n]|\\[^"\n]){1,4000}`],
  [`${SECRET_NAME}' ?: ?'`, String.raw`(?:[^'\\\n]|\\.){1,4000}`],
  [String.raw`[?&]\w{0,30}${SECRET_NAME}=`, String.raw`[\w.~%+/=-]{8,}`],
  ["authorization: (?:bearer|basic|token) ", String.raw`[\w.~+/=-]{16,}`],
].map(([before, value]) => new RegExp(`(${before})(?!${NO_SECRET})${value}`, "gi"));

/** The text without secrets. A named value gets no fingerprint, since a password may be short enough to guess. */
export const redact = (text: string): string =>
  NAMED_VALUES.reduce((rest, pattern) => rest.replace(pattern, "$1[secret]"), redactShapes(text));

/** The text with all that has a credential's shape replaced by its fingerprint. Doing it twice changes nothing more. */
export function redactShapes(text: string): string {
  let redacted = "";
  let copied = 0;
  for (const secret of findSecrets(text)) {
    if (isLabelledExample(secret)) continue;
    redacted += `${text.slice(copied, secret.start)}[secret ${fingerprintOf(secret.value)}]`;
    copied = secret.end;
  }
  return redacted + text.slice(copied);
}
