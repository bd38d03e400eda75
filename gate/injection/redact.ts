import { findSecrets, fingerprintOf } from "./secrets/find.ts";
import { isLabelledExample } from "./secrets/placeholders.ts";

/** The text with each secret replaced by its fingerprint. Redacting twice changes nothing more. */
export function redact(text: string): string {
  let redacted = "";
  let copied = 0;
  for (const secret of findSecrets(text)) {
    if (isLabelledExample(secret)) continue;
    redacted += `${text.slice(copied, secret.start)}[secret ${fingerprintOf(secret.value)}]`;
    copied = secret.end;
  }
  return redacted + text.slice(copied);
}
