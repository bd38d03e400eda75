import { InputError } from "./schema/errors.ts";

const BYTE_ORDER_MARKS: Record<string, string> = { "255,254": "utf-16le", "254,255": "utf-16be" };

/** A user's file as text: UTF-8, or UTF-16 with its mark. `isCut` says that it may end within a character. */
export function decodeText(bytes: Uint8Array, name: string, isCut = false): string {
  const refusal = (why: string) => new InputError(`${name} is not UTF-8 text${why}: save it as UTF-8`);
  let text: string;
  try {
    text = new TextDecoder(BYTE_ORDER_MARKS[bytes.subarray(0, 2).join()], { fatal: true }).decode(bytes, {
      stream: isCut,
    });
  } catch {
    throw refusal(", nor UTF-16 with a byte-order mark");
  }
  if (text.includes("\0")) throw refusal(" (it holds a NUL byte, as UTF-16 with no byte-order mark does)");
  return text;
}

/** All but the escape code that conceals text, which the injection rules must see. */
const COLOUR_CODES = new RegExp(`${String.fromCharCode(27)}\\[(?!(?:\\d+;)*0?8[;m])[\\d;]*[mK]`, "g");

/** Without terminal colour codes, which an agent's saved output often has. */
export const withoutColours = (text: string): string => text.replace(COLOUR_CODES, "");

/** A path or glob as typed on Windows: `src\a.js` is `src/a.js`. A backslash before a bracket is a glob's escape. */
export const withSlashes = (path: string): string => path.replace(/\\(?![[\](){}?!])/g, "/");

export const withSingleSpaces = (text: string): string => text.trim().replace(/\s+/g, " ");

/** Such as `U+200B`. */
export const codePointOf = (character: string): string =>
  `U+${character.codePointAt(0)?.toString(16).toUpperCase().padStart(4, "0")}`;

export const withoutCarriageReturns = (text: string): string => text.replaceAll("\r\n", "\n");

export const clipped = (text: string, longest: number): string =>
  text.length > longest ? `${text.slice(0, longest).toWellFormed()}…` : text;
