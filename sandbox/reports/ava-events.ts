import * as z from "zod";
import type { TestResult } from "../../gate/schema/evidence.ts";
import { withoutForeignFrames } from "./javascript-errors.ts";
import { brokenFile, testResult } from "./results.ts";

const Event = z.object({
  type: z.string(),
  file: z.string().optional(),
  title: z.string().default(""),
  /** Skipped, to do, or expected to fail. */
  isOff: z.boolean(),
  message: z.string().transform(withoutForeignFrames).optional(),
});
type Event = z.infer<typeof Event>;

const CRASHES = /^(uncaught-exception|unhandled-rejection|internal-error|hook-failed|worker-failed|process-exit)$/;

/** Reads what inside/ava-reporter.cjs wrote. */
export function parseAvaEvents(report: string, pathOf: (printed: string) => string): TestResult[] {
  const byFile = Map.groupBy(z.array(Event).parse(JSON.parse(report)), ({ file }) => file);
  const own = byFile.get(undefined)?.find(({ type }) => type === "internal-error");
  if (own) throw new Error(`AVA failed: ${own.message}`);
  return [...byFile].flatMap(([file, events]) => (file ? resultsOf(pathOf(file), events) : []));
}

function resultsOf(file: string, events: Event[]): TestResult[] {
  const crashes = events.filter(({ type }) => CRASHES.test(type));
  const crash = crashes.find(({ message }) => message)?.message ?? "The file's tests did not end.";
  const ends = new Map(events.filter(({ type }) => /^test-(passed|failed)$/.test(type)).map((end) => [end.title, end]));
  const tests = events
    .filter(({ type }) => type === "selected-test")
    .map(({ title, isOff }) => {
      const end = ends.get(title);
      if (end?.type === "test-failed") return testResult(file, [title], "failed", end.message);
      return testResult(file, [title], isOff ? "skipped" : end ? "passed" : "failed", crash);
    });
  const isExplained = crashes.length === 0 || tests.some(({ status }) => status === "failed");
  return isExplained ? tests : [...tests, brokenFile(file, crash)];
}
