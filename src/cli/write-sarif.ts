import { writeFile } from "node:fs/promises";
import { InputError, messageOf } from "../../gate/schema/errors.ts";
import type { Finding } from "../../gate/schema/finding.ts";
import { redactedJson } from "../report/redact-all.ts";
import { sarifOf } from "../report/sarif.ts";

export async function writeSarif(file: string | undefined, findings: Finding[]): Promise<void> {
  if (file === undefined) return;
  await writeFile(file, `${redactedJson(sarifOf(findings), 2)}\n`).catch((error: unknown) => {
    throw new InputError(`cannot write the SARIF file: ${messageOf(error)}`);
  });
}
