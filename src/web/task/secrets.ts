import { findSecrets, fingerprintOf } from "../../../gate/facts/secrets/find.ts";
import { SecretPieces } from "../../../gate/facts/secrets/pieces.ts";
import { redact } from "../../../gate/facts/secrets/redact.ts";
import { learnSecrets, mapTexts } from "../../../gate/redaction.ts";
import type { Finding } from "../../../gate/schema/finding.ts";
import type { FileVersion } from "../../../gate/schema/patch.ts";
import type { Submission } from "../../../gate/schema/submission.ts";

const WITHHELD_LINE = "[this line holds a secret, and is not shown]";

/** Keeps secrets out of what a page shows from a task's submissions, which are stored exactly. */
export class Secrets {
  readonly #pieces = new SecretPieces();
  /** By blob, the lines that the scanner named. */
  readonly #namedLines = new Map<string, Set<number | undefined>>();

  learn(submission: Submission, findings: Finding[]): void {
    learnSecrets(this.#pieces, submission);
    const named = Map.groupBy(
      findings.filter(({ rule }) => rule === "injection/secret"),
      ({ span }) => span?.path,
    );
    for (const { path, head } of submission.changes) {
      const lines = named.get(path)?.map(({ span }) => span?.line);
      if (head && lines) this.#namedLines.set(head.blob, new Set(lines));
    }
  }

  /** A copy of a JSON value, with no piece of a secret in any text. */
  outOf<Value>(value: Value): Value {
    return mapTexts(value, (text) => this.#pieces.hide(text));
  }

  /** A file's lines without secrets, each at its own number. */
  linesOf({ text, blob }: FileVersion): string[] {
    const named = this.#namedLines.get(blob);
    const lines = this.#pieces.hide(redact(withoutLongSecrets(text ?? ""))).split(/\r?\n/);
    return lines.map((line, index) => (named?.has(index + 1) ? WITHHELD_LINE : line));
  }
}

/** `redact` would make one line of a secret that has several, and so renumber the rest of the file. */
function withoutLongSecrets(text: string): string {
  let safe = "";
  let copied = 0;
  for (const { value, start, end } of findSecrets(text)) {
    if (!value.includes("\n")) continue;
    safe += text.slice(copied, start) + value.replace(/[^\n]+/g, `[secret ${fingerprintOf(value)}]`);
    copied = end;
  }
  return safe + text.slice(copied);
}
