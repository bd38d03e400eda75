import type { Secret } from "./find.ts";
import { PRIVATE_KEY, URL_PASSWORD } from "./shapes.ts";

const TELLING_WORD =
  /example|sample|placeholder|redacted|dummy|change[-_]?me|your[-_]|[-_](fake|test|mock|here)|fake[-_a-z]{4}/i;
const FILLER = /(.)\1{5}|123456|abcdef[g0-9]|qwerty/i;
const TEMPLATE = /^[$%<{(*.]|[${}<>]|^[A-Z_]+$/;
const STOCK_PASSWORD =
  /^(my|the|db|user|super|test|proxy)?[-_]?(p|pw|pwd|pass|p[a@4]ssw[o0]rd|passwd|s[e3]cr[e3]t|token|key|test|admin|root|guest|postgres|mysql|bar|hunter|x-oauth-basic|x+)[-_]?(pass|password|token)?\d{0,4}!?$/i;
const LOCAL_HOST = /^@(localhost|127\.|0\.0\.0\.0|\[::1\]|[\w-]+(?![\w.-]))/;

/** Says of itself that it is no credential. Nothing beside the value, such as a comment, has a say. */
export function isLabelledExample({ shape, value }: Secret): boolean {
  if (shape === PRIVATE_KEY) return /x{20}|example/i.test(value.replace(/(Version|Comment):.*/g, ""));
  if (shape === URL_PASSWORD && (TEMPLATE.test(value) || STOCK_PASSWORD.test(value))) return true;
  return TELLING_WORD.test(value) || /x{8}/i.test(value);
}

/** Also a value that somebody plainly typed. Those are still redacted, in case one is real after all. */
export const isPlaceholder = (secret: Secret): boolean =>
  isLabelledExample(secret) || (secret.shape !== PRIVATE_KEY && FILLER.test(secret.value));

/** A URL's password that opens nothing of worth: a plain word, or one for a service on the developer's machine. */
export function isThrowaway({ shape, value, end }: Secret, text: string): boolean {
  if (shape !== URL_PASSWORD) return false;
  const plain = value.replace(/%[0-9A-F]{2}/gi, "");
  return plain.length < 8 || /^[a-z_-]+\d{0,3}$/.test(plain) || LOCAL_HOST.test(text.slice(end, end + 100));
}
