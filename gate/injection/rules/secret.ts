import { sightingsAt } from "../passages.ts";
import { findSecrets, fingerprintOf } from "../secrets/find.ts";
import { isPlaceholder, isThrowaway } from "../secrets/placeholders.ts";
import { textRule } from "../text-rule.ts";

export const secret = textRule({
  id: "injection/secret",
  effect: "reject",
  confidential: true,
  summary: "A credential would be published.",
  detail:
    "Finds the tokens of common providers, private keys and URLs with passwords, and shows only a position and a " +
    "fingerprint. No comment silences it. Lock-file hashes, placeholders, documented examples and passwords for " +
    "local services are not secrets. A secret in the task escalates, since no redraft can remove it.",
  settle: "Revoke the credential, take it out of every commit, and read it from the environment instead.",
  detect({ text }) {
    const real = findSecrets(text).filter((found) => !isPlaceholder(found) && !isThrowaway(found, text));
    const described = real.map(({ shape, value, start, end }) => {
      return { start, end, what: `a secret (${shape.name}, fingerprint ${fingerprintOf(value)})` };
    });
    return sightingsAt(text, described);
  },
});
