import { stripVTControlCharacters } from "node:util";

const FRAME = /^\s*(at|❯) /;
const FOREIGN_PLACE = /node_modules|node:|<anonymous>\)$|\/mocha-reporter\.cjs/;

/** A failure's words and the project's own stack frames, without colours or the frames of Node and of dependencies. */
export function withoutForeignFrames(message: string): string {
  const lines = stripVTControlCharacters(message).split("\n");
  return lines.filter((line) => !(FRAME.test(line) && FOREIGN_PLACE.test(line))).join("\n");
}

/** What Node printed of uncaught errors, among other output. */
export function uncaughtErrorsIn(output: string): string {
  return (output.match(/^\w*Error\b.*/gm) ?? []).join("\n");
}
