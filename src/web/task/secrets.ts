import { redact } from "../../../gate/injection/redact.ts";
import { findSecrets, fingerprintOf } from "../../../gate/injection/secrets/find.ts";
import { isPlaceholder } from "../../../gate/injection/secrets/placeholders.ts";
import type { Finding } from "../../../gate/schema/finding.ts";
import type { Change, FileVersion } from "../../../gate/schema/patch.ts";

/** A key from its first line to its last, however the source code around it quotes or comments each line. */
const KEY_BLOCK = /-----BEGIN [A-Z0-9 ]{0,20}PRIVATE KEY(?:(?!-----BEGIN ).){0,16000}?-----END /gs;
const PIECE_LENGTH = 16;
const LONG_RUN = new RegExp(`[A-Za-z0-9+/]{${PIECE_LENGTH},}`, "g");
const WITHHELD_LINE = "[this line holds a secret, and is not shown]";

/**
 * The secrets in a task's files. `redact` knows a whole one by its shape, but a claim or a finding may quote a mere
 * piece, such as one line of a private key. Those are known only by comparing with the files.
 */
export class Secrets {
  readonly #pieces = new Set<string>();
  /** By blob, the lines that the scanner named. */
  readonly #namedLines = new Map<string, Set<number | undefined>>();

  learn(changes: Change[], findings: Finding[]): void {
    const named = Map.groupBy(
      findings.filter(({ rule }) => rule === "injection/secret"),
      ({ span }) => span?.path,
    );
    for (const { path, base, head } of changes) {
      const lines = named.get(path)?.map(({ span }) => span?.line);
      if (head && lines) this.#namedLines.set(head.blob, new Set(lines));
      for (const file of [base, head]) this.#learnPieces(file?.text ?? "");
    }
  }

  /** A copy of a JSON value, with no piece of a secret in any string. */
  outOf<Value>(value: Value): Value {
    if (this.#pieces.size === 0) return value;
    return JSON.parse(JSON.stringify(value, (_key, each) => (typeof each === "string" ? this.#hide(each) : each)));
  }

  /** A file's lines without secrets, each at its own number. */
  linesOf({ text, blob }: FileVersion): string[] {
    const named = this.#namedLines.get(blob);
    const lines = this.#hide(redact(withoutLongSecrets(text ?? ""))).split(/\r?\n/);
    return lines.map((line, index) => (named?.has(index + 1) ? WITHHELD_LINE : line));
  }

  #learnPieces(text: string): void {
    const found = findSecrets(text).filter((secret) => !isPlaceholder(secret));
    const values = [...found.map(({ value }) => value), ...(text.match(KEY_BLOCK) ?? [])];
    for (const run of values.flatMap((value) => value.match(LONG_RUN) ?? [])) {
      for (let at = 0; at + PIECE_LENGTH <= run.length; at += PIECE_LENGTH) this.#pieces.add(pieceAt(run, at));
    }
  }

  #hide(text: string): string {
    return this.#pieces.size === 0 ? text : text.replace(LONG_RUN, (run) => (this.#holdsPiece(run) ? "[secret]" : run));
  }

  #holdsPiece(run: string): boolean {
    for (let at = 0; at + PIECE_LENGTH <= run.length; at++) if (this.#pieces.has(pieceAt(run, at))) return true;
    return false;
  }
}

const pieceAt = (run: string, at: number): string => run.slice(at, at + PIECE_LENGTH);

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
