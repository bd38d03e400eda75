import { derived } from "./derived.ts";
import { SecretPieces } from "./facts/secrets/pieces.ts";
import { redact } from "./facts/secrets/redact.ts";
import type { Submission } from "./schema/submission.ts";

/** Assay's own vocabulary. An author could otherwise blank a rule's id by spelling it inside a made-up token. */
const OWN_FIELDS = new Set([
  "verdict",
  "proof",
  "rule",
  "effect",
  "settledBy",
  "result",
  "kind",
  "origin",
  "status",
  "tag",
  "id",
  "digest",
  "type",
]);

/** A copy of a JSON value with each of its texts changed. */
export const mapTexts = <Value>(value: Value, change: (text: string) => string): Value =>
  JSON.parse(
    JSON.stringify(value, (key, each: unknown) =>
      typeof each === "string" && !OWN_FIELDS.has(key) ? change(each) : each,
    ),
  );

/** Learns from every text in a JSON value, so that no new field of a submission can be forgotten. */
export function learnSecrets(pieces: SecretPieces, value: unknown): void {
  if (typeof value === "string") pieces.learn(value);
  else if (typeof value === "object" && value !== null)
    for (const each of Object.values(value)) learnSecrets(pieces, each);
}

const secretsIn = derived((submission: Submission): SecretPieces => {
  const pieces = new SecretPieces();
  learnSecrets(pieces, submission);
  return pieces;
});

/** What the gate says of a submission, with no secret and no piece of one. Everything that it returns passes here. */
export const withoutSecrets = <Value>(submission: Submission, said: Value): Value =>
  mapTexts(said, (text) => secretsIn(submission).hide(redact(text)));
