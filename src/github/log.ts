import { getTransformStream } from "@probot/pino";
import { type Logger, pino } from "pino";
import { redact } from "../../gate/injection/redact.ts";
import type { Settings } from "./settings.ts";

/** Probot's log format, with every line redacted. Webhook payloads, which Probot attaches to errors, are left out. */
export async function openLog({ level, format }: Settings["log"]): Promise<Logger> {
  const output = await getTransformStream({ logFormat: format });
  output.pipe(process.stdout);
  const withoutPayloads = { paths: ["event", "err.event", "err.aggregateErrors"], remove: true };
  return pino({ name: "assay", level, redact: withoutPayloads, hooks: { streamWrite: redact } }, output);
}
