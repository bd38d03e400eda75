import { redact } from "../../gate/injection/redact.ts";
import { visible } from "../report/quoting.ts";
import { redactedJson } from "../report/redact-all.ts";
import type { Result } from "./result.ts";

export function print(result: Result, asJson: boolean): void {
  process.stdout.write(`${asJson ? redactedJson(result.json, 2) : redact(result.text())}\n`);
  process.exitCode = result.exitCode;
}

export function printError(message: string, asJson: boolean): void {
  if (asJson) process.stdout.write(`${redactedJson({ error: message })}\n`);
  process.stderr.write(`assay: ${visible(redact(message))}\n`);
}

const QUIET_MS = 1000;

/** Says on stderr what a long run is doing. A quick run says nothing. */
export function printProgress(text: string): void {
  const elapsed = performance.now();
  if (elapsed > QUIET_MS)
    process.stderr.write(`[${(elapsed / 1000).toFixed(0).padStart(3)} s] ${visible(redact(text))}\n`);
}
