import { fileURLToPath } from "node:url";
import * as z from "zod";
import type { TestResult } from "../../gate/schema/evidence.ts";
import { endOf } from "../trouble.ts";
import { brokenFile, testResult } from "./results.ts";

const Event = z.object({
  type: z.string(),
  name: z.string().default(""),
  file: z
    .string()
    .default("")
    .transform((file) => (file.startsWith("file://") ? fileURLToPath(file) : file)),
  line: z.number().optional(),
  nesting: z.number().default(0),
  suite: z.boolean().default(false),
  skipped: z.boolean().default(false),
  failure: z.string().optional(),
  message: z.string().default(""),
});
type Event = z.infer<typeof Event>;

/** Reads what inside/node-reporter.mjs wrote. */
export function parseNodeEvents(report: string, pathOf: (printed: string) => string): TestResult[] {
  const lines = report.trim().split("\n");
  if (lines.at(-1) !== '{"type":"end"}') throw new Error("The node:test report is cut off.");
  const events = lines.map((line) => Event.parse(JSON.parse(line)));
  const located = events.map((event) => ({ ...event, file: event.file && pathOf(event.file) }));
  const stderr = Map.groupBy(
    located.filter(({ type }) => type === "test:stderr"),
    ({ file }) => file,
  );
  // Node reports a file as a test when it ran no tests or its process failed. It is never a passing test.
  const isFile = (event: Event): boolean => event.nesting === 0 && pathOf(event.name) === event.file;
  const broken = located
    .filter((event) => event.type === "test:fail" && isFile(event))
    .map(({ file, message }) => brokenFile(file, loadError(stderr.get(file) ?? []) || message));
  const tests = located.filter((event) => !isFile(event));
  return [...finished(tests), ...unfinished(tests), ...broken];
}

function finished(events: Event[]): TestResult[] {
  const results: TestResult[] = [];
  const open: Event[] = [];
  for (const event of events) {
    if (event.type === "test:start") open.splice(event.nesting, open.length, event);
    if (!hasEnded(event) || isPlainGroup(event)) continue;
    const lineage = [...open.slice(0, event.nesting), event];
    const ran = event.type === "test:pass" ? "passed" : "failed";
    const names = lineage.map(({ name }) => name);
    results.push(testResult(lineage[0]?.file || null, names, event.skipped ? "skipped" : ran, event.message));
  }
  return results;
}

/** Tests that were declared and never ended, because their process exited first. */
function unfinished(events: Event[]): TestResult[] {
  const placeOf = ({ file, line, nesting, name }: Event): string => [file, line, nesting, name].join("\0");
  const ended = new Set(events.filter(hasEnded).map(placeOf));
  return events
    .filter((event) => event.type === "test:enqueue" && !ended.has(placeOf(event)))
    .map(({ file, name }) => testResult(file || null, [name], "failed", "The process exited before this test ended."));
}

const hasEnded = ({ type }: Event): boolean => type === "test:pass" || type === "test:fail";

/** A group counts only for what its tests do not show: being skipped, or failing in its own code or hooks. */
const isPlainGroup = ({ suite, skipped, type, failure }: Event): boolean =>
  suite && !skipped && (type === "test:pass" || failure === "subtestsFailed");

function loadError(stderr: Event[]): string {
  const lines = stderr.flatMap(({ message }) => message.split("\n"));
  return endOf(lines.filter((line) => line.trim() && !/^\s+at |^Node\.js v/.test(line)).join("\n"), 900);
}
