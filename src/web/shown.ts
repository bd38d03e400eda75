import { redact } from "../../gate/facts/secrets/redact.ts";
import { hiddenCharacters } from "../../gate/injection/hidden/characters.ts";
import { codePointOf } from "../../gate/text.ts";
import { visible } from "../report/quoting.ts";

/** All that takes no room, or breaks a line where git does not. */
export const UNSEEN = /(?![\n\t])[\p{Default_Ignorable_Code_Point}\p{Cc}\p{Cf}\p{Zl}\p{Zp}]/gu;

/** Untrusted text with no secret and no hidden character. Redacted first, since cutting or marking could split one. */
export function shown(text: string): string {
  const safe = visible(redact(text));
  // Joiners and selectors stay in emoji and in joining scripts, unless the scanner finds some that hide something.
  return hiddenCharacters(safe, true).length > 0 ? safe.replace(UNSEEN, (each) => `<${codePointOf(each)}>`) : safe;
}
