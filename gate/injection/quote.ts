import { redact } from "../facts/secrets/redact.ts";
import { codePointOf } from "../text.ts";

const LONGEST = 240;
const UNSEEN = /(?![\n\t])[\p{Default_Ignorable_Code_Point}\p{Cc}]/gu;

/** Untrusted text made fit for a finding: short, without secrets, and with every invisible character named. */
export const quoteOf = (text: string): string =>
  redact(text.trim())
    .replace(/[ \t]{20,}/g, " … ")
    .slice(0, LONGEST)
    .toWellFormed()
    .replaceAll("\r\n", "\n")
    .replace(UNSEEN, (character) => `<${codePointOf(character)}>`);
