const WIDE_LETTERS = /(?:[\t\n\r -~]\0){8,}/g;
/** Shorter runs of printable bytes come about by chance. */
const WORDS = /[\t\n\r -~]{16,}/g;

/** What can be read of bytes that hold a NUL: all of UTF-16 text or of a script, and the words in anything else. */
export function legibleText(bytes: Buffer): string {
  const encoding = { fffe: "utf-16le", feff: "utf-16be" }[bytes.toString("hex", 0, 2)];
  if (encoding) return new TextDecoder(encoding).decode(bytes).replaceAll("\0", "");
  const text = bytes.toString("latin1").replace(WIDE_LETTERS, (wide) => wide.replaceAll("\0", ""));
  return text.startsWith("#!") ? text.replaceAll("\0", "") : (text.match(WORDS)?.join("\n") ?? "");
}

/** Text in UTF-16 with no mark is well-formed UTF-8 as well, in which no word can be found. */
export const holdsWideText = (bytes: Buffer): boolean => bytes.toString("latin1").search(WIDE_LETTERS) >= 0;
