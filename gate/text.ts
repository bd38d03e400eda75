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
