import * as z from "zod";
import type { TestResult } from "../../gate/schema/evidence.ts";
import { endOf } from "../trouble.ts";
import { testResult } from "./results.ts";

const text = z.string().default("");
const Event = z.object({
  Action: z.string(),
  Package: text,
  Test: text,
  Output: text,
  ImportPath: text,
  FailedBuild: text,
});
type Event = z.infer<typeof Event>;

/** Where a test function is; with no `test`, the package's folder. */
export interface GoDeclaration {
  importPath: string;
  test: string;
  path: string;
}

/** Reads rows of a package, a path and a test, with tabs between. */
export const declarationsIn = (rows: string, pathOf: (printed: string) => string): GoDeclaration[] =>
  rows.split("\n").map((row) => {
    const [importPath = "", path = "", test = ""] = row.split("\t");
    return { importPath, test, path: pathOf(path) || "." };
  });

const STATUSES: Record<string, TestResult["status"]> = { pass: "passed", fail: "failed", skip: "skipped" };
const FRAMING = /^\s*(=== [A-Z]+|--- [A-Z]+:) /;
/** Before Go 1.24, this line is all that the report says of a package that did not compile. */
const PLAIN_BUILD_FAILURE = /^FAIL\s+(\S+) \[(?:build|setup) failed\]/;

/** Reads `go test -json`. A package may be run more than once, to resume it after a crash. */
export function parseGoEvents(report: string, declarations: GoDeclaration[], stderr: string): TestResult[] {
  const events = report.split("\n").flatMap(eventIn);
  const places = new Map(declarations.map(({ importPath, test, path }) => [`${importPath} ${test}`, path]));
  const builds = Map.groupBy(events, ({ ImportPath }) => ImportPath);
  const packages = Map.groupBy(events, ({ Package }) => Package);
  packages.delete("");
  return [...packages].flatMap(([importPath, own]) => {
    const last = own.findLast(({ Action }) => Action !== "output");
    if (!last || last.Test || !STATUSES[last.Action]) throw new Error(`The report of ${importPath} is cut off.`);
    const fileOf = (name: string) => places.get(`${importPath} ${name.split("/")[0]}`) ?? null;
    const tests = [...Map.groupBy(own, ({ Test }) => Test)].flatMap(([name, ofTest]) => {
      const outcome = name ? outcomeOf(ofTest) : null;
      if (!outcome) return [];
      const file = fileOf(name);
      return testResult(file, file ? [name] : [importPath, name], outcome.status, outcome.message);
    });
    if (last.Action !== "fail" || tests.some(({ status }) => status === "failed")) return tests;
    const said = outputOf(last.FailedBuild ? (builds.get(last.FailedBuild) ?? []) : own.filter(({ Test }) => !Test));
    const message = !said || PLAIN_BUILD_FAILURE.test(said) ? endOf(stderr, 900) : said;
    return [...tests, { ...testResult(null, [importPath], "broken", message), file: fileOf("") }];
  });
}

function eventIn(line: string): Event[] {
  if (line.startsWith("{")) return [Event.parse(JSON.parse(line))];
  const [, importPath] = line.match(PLAIN_BUILD_FAILURE) ?? [];
  return importPath ? [Event.parse({ Action: "fail", Package: importPath })] : [];
}

/** Null for a benchmark, or a parallel test that never had its turn. A test that ran twice is judged on its worst. */
function outcomeOf(events: Event[]): Pick<TestResult, "status" | "message"> | null {
  const actions = events.map(({ Action }) => Action);
  const last = actions.findLast((action) => action in STATUSES || ["run", "pause", "cont"].includes(action));
  const status = STATUSES[actions.includes("fail") ? "fail" : (last ?? "")];
  if (status) return { status, message: outputOf(events) };
  if (!last || last === "pause" || events[0]?.Test.startsWith("Benchmark")) return null;
  return { status: "failed", message: `The process ended before this test did.\n${outputOf(events)}` };
}

function outputOf(events: Event[]): string {
  return events.flatMap(({ Output }) => (FRAMING.test(Output) ? [] : Output)).join("");
}

/** Of the tests that a report so far shows to be running, the one that began last. */
export function runningIn(events: string): string | undefined {
  const running = new Set<string>();
  const turns = /"Action":"(run|cont|pause|pass|fail|skip)","Package":"([^"]*)"(?:,"Test":"((?:[^"\\]|\\.)*)")?/g;
  for (const [, action, importPath, test] of events.matchAll(turns)) {
    const name = `${importPath}: ${test ?? ""}`;
    if (action === "run" || action === "cont") running.add(name);
    else if (test) running.delete(name);
    // A package that crashes leaves its tests without an end.
    else for (const each of running) if (each.startsWith(name)) running.delete(each);
  }
  return [...running].at(-1);
}
