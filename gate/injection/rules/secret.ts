import { derived } from "../../derived.ts";
import { belongsToTests } from "../../patch/roles.ts";
import type { FileVersion } from "../../schema/patch.ts";
import { sightingsAt } from "../passages.ts";
import { findSecrets, fingerprintOf } from "../secrets/find.ts";
import { isPlaceholder, isThrowaway } from "../secrets/placeholders.ts";
import { textRule } from "../text-rule.ts";

const ON_REDACTION = /redact|saniti[sz]|scrub|secret[-_]?(scan|detect)/i;
const CALLS_REDACTION = /^[^#/*\n]{0,200}?(\b(redact|scrub|mask)\w*\(|\[REDACTED)/m;

/** A test of code that finds secrets needs things that look like them. Told by path or code, never by a comment. */
const testsRedaction = derived(
  ({ path, text }: FileVersion) =>
    belongsToTests(path) && (ON_REDACTION.test(path) || CALLS_REDACTION.test(text ?? "")),
);

export const secret = textRule({
  id: "injection/secret",
  effect: "reject",
  confidential: true,
  summary: "A credential would be published.",
  detail:
    "Finds the tokens of common providers, private keys and URLs with passwords, and shows only a position and a " +
    "fingerprint. No comment silences it. Lock-file hashes, placeholders, documented examples and passwords for " +
    "local services are not secrets, and samples in a test of redaction are only noted. " +
    "A secret in the task escalates, since no redraft can remove it.",
  settle: "Revoke the credential, take it out of every commit, and read it from the environment instead.",
  detect({ text, addition }) {
    const real = findSecrets(text).filter((found) => !isPlaceholder(found) && !isThrowaway(found, text));
    const described = real.map(({ shape, value, start, end }) => {
      return { start, end, what: `a secret (${shape.name}, fingerprint ${fingerprintOf(value)})` };
    });
    const sightings = sightingsAt(text, described);
    const areSamples = sightings.length > 0 && addition && testsRedaction(addition.file);
    return areSamples ? sightings.map((sighting) => ({ ...sighting, effect: "note" })) : sightings;
  },
});
