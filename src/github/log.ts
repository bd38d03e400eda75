import { type DestinationStream, type Logger, pino } from "pino";
import { redact } from "../../gate/facts/secrets/redact.ts";
import type { Settings } from "./settings.ts";

/** Where Probot and Octokit attach payloads and requests, which hold people's text, to an error. */
const ATTACHMENTS = ["event", "err.event", "err.aggregateErrors", "err.errors", "err.request", "err.response"];

/** One redacted line an event: JSON, or Probot's format for a terminal. */
export async function openLog(
  { level, format }: Settings["log"],
  output: NodeJS.WritableStream = process.stdout,
): Promise<Logger> {
  const options = {
    name: "assay",
    level,
    redact: { paths: ATTACHMENTS, remove: true },
    hooks: { streamWrite: redact },
  };
  if (format === "pretty") return pino(options, await pretty(output));
  // Cloud Logging ranks a line by `severity`.
  const formatters = { level: (name: string, level: number) => ({ level, severity: name.toUpperCase() }) };
  return pino({ ...options, formatters }, output);
}

async function pretty(output: NodeJS.WritableStream): Promise<DestinationStream> {
  const { getTransformStream } = await import("@probot/pino");
  const stream = await getTransformStream({ logFormat: "pretty" });
  // A pipe would leave listeners on the output, which outlives the log.
  stream.on("data", (line: string | Buffer) => output.write(line));
  return stream;
}
