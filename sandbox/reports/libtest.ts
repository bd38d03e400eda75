import type { TestResult } from "../../gate/schema/evidence.ts";

/** What one test program printed. */
export interface Section {
  /** Its path; for doctests, the crate's name. */
  program: string;
  doctests: boolean;
  tests: { name: string; status: TestResult["status"]; message: string | undefined }[];
  ending: "whole" | "cut-off" | "own-harness-passed" | "own-harness-failed";
  output: string;
}

const HEADING = /^(?: {5}Running .* \((.+)\)| {3}Doc-tests (\S+))$/gm;
const START = /^running \d+ tests?$/gm;
const SUMMARY = /^test result: \w+\. (\d+) passed; (\d+) failed;/gm;
const FAILED_SUMMARY = /^(?=test result: FAILED)/m;
const FAILURES = "\nfailures:\n";
/** A child process can print in the middle of this line, so the result may be missing. */
const TEST_LINE =
  /(?:^|(?<=\S))test (.{1,1000}?)(?: - (?:should panic|compile fail|compile))? +\.\.\. (ok$|FAILED|ignored)?/gm;
/** trybuild prints lines of the same form for the files that it compiles. */
const COMPILED_FILE = /\.rs( \[[^\]]*\])?$/;
const CARGO_COMPLAINT = /^error: (doc)?test failed/m;

/** Reads both streams of `cargo test`. Throws if the tests that it names disagree with its totals. */
export function parseLibtest(output: string): Section[] {
  const headings = [...output.matchAll(HEADING)];
  return headings.map(({ 0: heading, 1: program, 2: crate, index }, position) => {
    const text = output.slice(index + heading.length, headings[position + 1]?.index);
    return { program: program ?? crate ?? "", doctests: !program, output: text, ...contentsOf(text) };
  });
}

function contentsOf(text: string): Pick<Section, "tests" | "ending"> {
  const batches = text.split(FAILED_SUMMARY).map(batchOf);
  const progress = batches.map((batch) => batch.progress).join("\n");
  const starts = progress.match(START)?.length ?? 0;
  if (starts === 0)
    return { tests: [], ending: CARGO_COMPLAINT.test(text) ? "own-harness-failed" : "own-harness-passed" };
  const summaries = [...progress.matchAll(SUMMARY)];
  const isWhole = summaries.length >= starts;
  const failures = new Map(batches.flatMap((batch) => batch.failures));
  const lines = [...progress.matchAll(TEST_LINE)].filter(([, name = ""]) => !COMPILED_FILE.test(name));
  const said = new Map(lines.map(([, name = "", word]) => [name, word]));
  const tests = [...new Set([...said.keys(), ...failures.keys()])].map((name) => {
    const word = failures.has(name) ? "FAILED" : (said.get(name) ?? (isWhole ? "ok" : "FAILED"));
    const status = word === "ok" ? "passed" : word === "ignored" ? "skipped" : "failed";
    return { name, status, message: failures.get(name) } as const;
  });
  const total = (column: number): number => summaries.reduce((sum, summary) => sum + Number(summary[column]), 0);
  const count = (status: string): number => tests.filter((test) => test.status === status).length;
  if (isWhole && (count("passed") > total(1) || (total(2) > 0 && count("failed") === 0))) {
    throw new Error("The tests that Cargo names do not add up to its totals.");
  }
  return { tests, ending: isWhole ? "whole" : "cut-off" };
}

/** After the progress lines comes what each failed test printed, and then their names. */
function batchOf(text: string): { progress: string; failures: [name: string, message: string | undefined][] } {
  const [progress = "", ...rest] = text.split(FAILURES);
  const names = rest.pop()?.match(/(?<=^ {4})\S.*/gm) ?? [];
  const parts = rest.join(FAILURES).split(/^---- (.+) stdout ----$/m);
  const messages = new Map(parts.map((part, index) => [part, parts[index + 1]]));
  return { progress, failures: names.map((name) => [name, messages.get(name)]) };
}
