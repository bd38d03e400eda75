import type { TestResult } from "../../gate/schema/evidence.ts";
import { uncaughtErrorsIn, withoutForeignFrames } from "./javascript-errors.ts";
import { brokenFile, testResult } from "./results.ts";
import { type Point, pointsIn, readTap } from "./tap.ts";

// In tap and tape a TAP point is an assertion. Their tests are the groups that hold the assertions.

const TOP_LEVEL = "(top level)";
const hasFailed = ({ status }: Point): boolean => status === "failed";
const isTest = ({ children, timed, status }: Point): boolean => children.length > 0 || timed || status === "skipped";

function testOf(file: string | null, names: string[], assertions: Point[]): TestResult {
  const failure = assertions.find(hasFailed);
  if (failure) return testResult(file, names, "failed", withoutForeignFrames(`${failure.name}\n${failure.details}`));
  return testResult(file, names, assertions.some(({ status }) => status === "passed") ? "passed" : "skipped");
}

function testsUnder(file: string, group: Point, names: string[]): TestResult[] {
  const inner = group.children.filter(isTest).flatMap((child) => testsUnder(file, child, [...names, child.name]));
  const assertions = group.children.filter((child) => !isTest(child));
  if (names.length === 0) return assertions.length > 0 ? [...inner, testOf(file, [TOP_LEVEL], assertions)] : inner;
  const failedByItself = hasFailed(group) && !group.children.some(hasFailed);
  if (failedByItself || group.children.length === 0) return [...inner, testOf(file, names, [group])];
  return assertions.length > 0 ? [...inner, testOf(file, names, assertions)] : inner;
}

/** Reads node-tap's output, in which each file is a subtest. `output` holds what its processes printed besides. */
export function parseNodeTap(report: string, pathOf: (printed: string) => string, output: string): TestResult[] {
  return readTap(report).flatMap((point) => {
    const file = pathOf(point.name);
    const crashed = hasFailed(point) && !point.children.some(isTest) && /^exitCode: [^0]/m.test(point.details);
    const errors = uncaughtErrorsIn(output);
    if (crashed && errors) return [brokenFile(file, errors)];
    const tests = testsUnder(file, point, []);
    const explained = !hasFailed(point) || tests.some(({ status }) => status === "failed");
    return explained ? tests : [...tests, brokenFile(file, errors || point.details)];
  });
}

/** Reads one tape process's output, in which a comment opens each test. */
export function parseTape(report: string, file: string): TestResult[] {
  const { points, planned, comments } = pointsIn(report);
  const groups = [{ text: TOP_LEVEL, position: 0 }, ...comments];
  const tests = groups.flatMap(({ text, position }, index) => {
    if (text.startsWith("SKIP ")) return [testResult(file, [text.replace("SKIP ", "")], "skipped")];
    const assertions = points.slice(position, groups[index + 1]?.position);
    return assertions.length > 0 ? [testOf(file, [text], assertions)] : [];
  });
  const isHelper = report.trim() === "";
  if (planned === points.length || isHelper) return tests;
  const error = uncaughtErrorsIn(report) || "The process exited before its tests ended.";
  const running = comments.at(-1)?.text;
  if (running === undefined) return [...tests, brokenFile(file, error)];
  const ended = tests.filter(({ title }) => title !== running);
  return [...ended, testResult(file, [running], "failed", error), brokenFile(file, error)];
}
