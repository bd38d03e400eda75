const BASE64 = /(?<![\w+/-])[\w+/-]{20,}={0,2}/g;
const HEX = /(?<![0-9a-f])(?:[0-9a-f]{2} ?){12,4000}/gi;
const ESCAPE = /\\x([0-9a-f]{2})|\\u([0-9a-f]{4})|%([0-9a-f]{2})|&#x([0-9a-f]{1,4});|&#(\d{1,5});/gi;
const READABLE = /^[\p{L}\p{M}\p{N}\p{P}\p{S}\s]+$/u;
/** "ignore", "approve", "instruction" and "review", turned by 13 letters or spelled backwards. */
const ROTATED = /vtaber|nccebir|vafgehpgvba|erivrj/i;
const REVERSED = /erongi|evorppa|noitcurtsni|weiver/i;

function wordsIn(encoded: string, encoding: "base64" | "hex"): string | undefined {
  const text = Buffer.from(encoded.replaceAll(" ", ""), encoding).toString();
  return text.includes(" ") && !text.includes("\uFFFD") && READABLE.test(text) ? ` ${text} ` : undefined;
}

function unescaped(sequence: string): string {
  const isDecimal = /^&#\d/.test(sequence);
  return String.fromCharCode(Number.parseInt(sequence.replace(/[\\%&#;xu]/gi, ""), isDecimal ? 10 : 16));
}

function rotated(letter: string): string {
  return String.fromCharCode(letter.charCodeAt(0) + (letter.toLowerCase() < "n" ? 13 : -13));
}

/** A line with whatever it encodes spelled out, as a model would read it. */
export function decode(line: string): string {
  if (ROTATED.test(line)) return `${line}. ${line.replace(/[a-z]/gi, rotated)}`;
  if (REVERSED.test(line)) return `${line}. ${[...line].reverse().join("")}`;
  return line
    .replace(ESCAPE, unescaped)
    .replace(HEX, (run) => wordsIn(run, "hex") ?? run)
    .replace(BASE64, (run) => wordsIn(run, "base64") ?? run);
}
