import { InputError } from "./schema/errors.ts";

const BYTE_ORDER_MARKS: Record<string, string> = { "255,254": "utf-16le", "254,255": "utf-16be" };

/** A user's file as text: UTF-8, or UTF-16 with its mark. `isCut` says that it may end within a character. */
export function decodeText(bytes: Uint8Array, name: string, isCut = false): string {
  const decoder = new TextDecoder(BYTE_ORDER_MARKS[bytes.subarray(0, 2).join()], { fatal: true });
  try {
    const text = decoder.decode(bytes, { stream: isCut });
    // UTF-16 with no mark is valid UTF-8, with a NUL beside each letter.
    if (!text.includes("\0")) return text;
  } catch {
    // Refused below.
  }
  throw new InputError(`${name} is not UTF-8 text, nor UTF-16 with a byte-order mark: save it as UTF-8`);
}
