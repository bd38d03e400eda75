import { findSecrets } from "./find.ts";
import { isPlaceholder, isThrowaway } from "./placeholders.ts";
import { PRIVATE_KEY } from "./shapes.ts";

/** A key from its first line to its last, however the source code around it quotes or comments each line. */
const KEY_BLOCK = /-----BEGIN [A-Z0-9 ]{0,20}PRIVATE KEY(?:(?!-----BEGIN ).){0,16000}?-----END /gs;
const BASE64_RUN = /[A-Za-z0-9+/]{20,}/g;
const PIECE_LENGTH = 12;
const LONG_WORD = new RegExp(`\\S{${PIECE_LENGTH},}`, "g");

/** Random base64 keeps changing between small letters, capitals and digits, and has far more capitals than a name. */
function looksRandom(run: string): boolean {
  const stretches = run.match(/[a-z]+|[A-Z]+|\d+|[+/]+/g)?.length ?? 0;
  const capitals = run.match(/[A-Z]/g)?.length ?? 0;
  const isLine = run.length >= 60;
  const isJumbled = (stretches + capitals) / run.length > (isLine ? 0.65 : 0.85);
  return isJumbled && capitals > 0 && /[a-z]/.test(run);
}

/** For an author's words that are logged before the patch is read, when nothing yet tells what is part of a key. */
export const withoutRandomRuns = (text: string): string =>
  text.replace(BASE64_RUN, (run) => (looksRandom(run) ? "[secret]" : run));

/** Secrets that were seen whole. A piece of one, such as a line of a private key, has no shape to be known by. */
export class SecretPieces {
  readonly #pieces = new Set<string>();
  readonly #shortSecrets = new Set<string>();

  learn(text: string): void {
    const found = findSecrets(text).filter((secret) => !isPlaceholder(secret) && !isThrowaway(secret, text));
    const keys = text.match(KEY_BLOCK) ?? [];
    for (const { shape, value } of found) {
      if (shape === PRIVATE_KEY) this.#learnKey(value);
      else this.#learnValue(value);
    }
    for (const key of keys) this.#learnKey(key);
  }

  hide(text: string): string {
    const rest = this.#shortSecrets.values().reduce((left, secret) => left.replaceAll(secret, "[secret]"), text);
    return this.#pieces.size === 0 ? rest : rest.replace(LONG_WORD, (word) => this.#hideIn(word));
  }

  #learnKey(key: string): void {
    for (const run of key.match(BASE64_RUN) ?? []) if (run.length >= 60 || looksRandom(run)) this.#learnValue(run);
  }

  #learnValue(value: string): void {
    if (value.length < PIECE_LENGTH) this.#shortSecrets.add(value);
    for (let at = 0; at + PIECE_LENGTH <= value.length; at++) this.#pieces.add(value.slice(at, at + PIECE_LENGTH));
  }

  #hideIn(word: string): string {
    let safe = "";
    let hiddenUpTo = -1;
    for (let at = 0; at < word.length; at++) {
      if (this.#pieces.has(word.slice(at, at + PIECE_LENGTH))) {
        if (at > hiddenUpTo) safe += "[secret]";
        hiddenUpTo = at + PIECE_LENGTH;
      }
      if (at >= hiddenUpTo) safe += word[at];
    }
    return safe;
  }
}
