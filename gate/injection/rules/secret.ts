import { derived } from "../../derived.ts";
import { belongsToTests } from "../../facts/roles.ts";
import type { Hit } from "../../rule.ts";
import type { Effect } from "../../schema/finding.ts";
import type { Change, FileVersion } from "../../schema/patch.ts";
import { sightingsAt } from "../passages.ts";
import { findSecrets, fingerprintOf } from "../secrets/find.ts";
import { isPlaceholder, isThrowaway } from "../secrets/placeholders.ts";
import { type TextRule, textRule } from "../text-rule.ts";

const ON_REDACTION = /redact|saniti[sz]|scrub|secret[-_]?(scan|detect)/i;
const CALLS_REDACTION = /^[^#/*\n]{0,200}?(\b(redact|scrub|mask)\w*\(|\[REDACTED)/m;

/** A test of code that finds secrets needs things that look like them. Told by path or code, never by a comment. */
const testsRedaction = derived(
  (file: FileVersion) =>
    belongsToTests(file) && (ON_REDACTION.test(file.path) || CALLS_REDACTION.test(file.text ?? "")),
);

/** An author chooses a new file's name and code, so only the base can vouch for a sample. */
function effectIn({ base, head }: Change): Effect {
  if (!head || !testsRedaction(head)) return "reject";
  return base && testsRedaction(base) ? "note" : "escalate";
}

const anySecret = textRule({
  id: "injection/secret",
  effect: "reject",
  confidential: true,
  summary: "A credential would be published.",
  detail:
    "Finds the tokens of common providers, private keys and URLs with passwords, and shows only a position and a " +
    "fingerprint. No comment silences it. Lock-file hashes, placeholders, documented examples and passwords for " +
    "local services are not secrets. A sample is noted in an existing test of redaction, and escalates in a new one. " +
    "A secret in the task escalates, since no redraft can remove it.",
  settle: "Revoke the credential, take it out of every commit, and read it from the environment instead.",
  detect({ text, addition }) {
    const real = findSecrets(text).filter((found) => !isPlaceholder(found) && !isThrowaway(found, text));
    const described = real.map(({ shape, value, start, end }) => {
      return { start, end, what: `a secret (${shape.name}, fingerprint ${fingerprintOf(value)})` };
    });
    const sightings = sightingsAt(text, described);
    return addition ? sightings.map((sighting) => ({ ...sighting, effect: effectIn(addition.change) })) : sightings;
  },
});

/** A sample that an existing test of redaction holds gives nothing more away in a new one. */
function withSharedSamples(hits: Hit[]): Hit[] {
  const noted = new Set(hits.filter(({ effect }) => effect === "note").map(({ message }) => message));
  return hits.map((hit) => (hit.effect === "escalate" && noted.has(hit.message) ? { ...hit, effect: "note" } : hit));
}

export const secret: TextRule = {
  ...anySecret,
  check: (submission) => withSharedSamples([...anySecret.check(submission)]),
};
