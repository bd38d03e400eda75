import { messageOf } from "../../gate/schema/errors.ts";
import type { Outcome } from "../report/outcome.ts";
import { sarifOf } from "../report/sarif.ts";
import { redactedJson } from "../trail/redact-all.ts";
import { EXIT, type Result } from "./result.ts";
import { writeNamedFile } from "./write-file.ts";

/** Where the file cannot be written, the result is still printed, with the error. */
export async function withSarif(
  result: Result,
  file: string | undefined,
  { findings, review }: Pick<Outcome, "findings"> & Partial<Outcome>,
): Promise<Result> {
  if (file === undefined) return result;
  return writeNamedFile(file, "SARIF file", `${redactedJson(sarifOf(findings, review), 2)}\n`).then(
    () => result,
    (error: unknown) => ({ ...result, error: messageOf(error), exitCode: EXIT.noResult }),
  );
}
