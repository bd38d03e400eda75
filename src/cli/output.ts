import { fstatSync, writeFileSync } from "node:fs";
import { messageOf } from "../../gate/schema/errors.ts";

const STDOUT = 1;

/** Writes all of `text` to standard output, or throws. False where its reader, such as `head`, has had enough. */
export async function writeOut(text: string): Promise<boolean> {
  try {
    // Node's own stream takes a short write to a file for a whole one.
    if (fstatSync(STDOUT).isFile()) writeFileSync(STDOUT, text);
    else await new Promise<void>((done, fail) => process.stdout.write(text, (error) => (error ? fail(error) : done())));
    return true;
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === "EPIPE") return false;
    throw new Error(`cannot write the output: ${messageOf(error)}`, { cause: error });
  }
}
