import { mkdir, writeFile } from "node:fs/promises";
import { dirname } from "node:path";
import { InputError, messageOf } from "../../gate/schema/errors.ts";

/** Writes a file that the user named, and makes its folder. */
export async function writeNamedFile(file: string, what: string, text: string): Promise<void> {
  try {
    await mkdir(dirname(file), { recursive: true });
    await writeFile(file, text);
  } catch (error) {
    throw new InputError(`cannot write the ${what} ${file}: ${messageOf(error)}`);
  }
}
