import { type EventLog, Parser, type Result } from "tap-parser";
import type { TestResult } from "../../gate/schema/evidence.ts";
import { testResult } from "./results.ts";

const PLAN = /^1\.\.(\d+).*$/gm;
/** tap-parser adds this comment of its own. */
const COUNT_COMMENT = "# test count(";

export interface Point {
  name: string;
  status: TestResult["status"];
  /** node-tap gives a time for tests, and none for assertions. */
  timed: boolean;
  /** Its YAML block. */
  details: string;
  children: Point[];
}

interface Stream {
  points: Point[];
  /** Each with the number of points before it. */
  comments: { text: string; position: number }[];
}

/** Reads TAP 12 to 14, subtests included. */
export const parseTap = (report: string): TestResult[] => readTap(report).flatMap((point) => resultsOf(point, []));

/** The plan must match, or the report was cut off. */
export function readTap(report: string): Point[] {
  const { points, planned } = pointsIn(report);
  if (planned === null) throw new Error("There is no TAP plan (1..N), so the report is missing or cut off.");
  if (planned !== points.length) throw new Error(`The TAP report plans ${planned} tests and holds ${points.length}.`);
  return points;
}

export function pointsIn(report: string): Stream & { planned: number | null } {
  // tap-parser stops at a line break other than LF, and reads no test after a plan. A command may print several reports.
  const text = report.replace(/^\uFEFF|\r+$/gm, "").replace(/[\r\u2028\u2029]/g, " ");
  const plans = [...text.matchAll(PLAN)].map(([, count]) => Number(count));
  const planned = plans.length > 0 ? plans.reduce((sum, count) => sum + count) : null;
  return { ...streamOf(Parser.parse(text.replace(PLAN, ""))), planned };
}

function streamOf(events: EventLog): Stream {
  const { points, comments }: Stream = { points: [], comments: [] };
  let children: Point[] = [];
  for (const [kind, value] of events) {
    if (kind === "bailout") throw new Error(`The TAP report ends early: Bail out! ${value}`);
    if (kind === "child") children.push(...streamOf(value).points);
    if (kind === "comment" && value.startsWith("# ") && !value.startsWith(COUNT_COMMENT))
      comments.push({ text: value.slice(2).trimEnd(), position: points.length });
    if (kind === "assert") {
      points.push(pointOf(value, children));
      children = [];
    }
    // A block that is not valid YAML, as tape's often are, comes as plain text.
    const last = points.at(-1);
    if (kind === "extra" && last && /^ *---\n/.test(value)) last.details ||= blockIn(value);
  }
  // Subtests whose parent never came still count, so that the plan does not match.
  return { points: [...points, ...children], comments };
}

function pointOf(result: Result, children: Point[]): Point {
  const { name, ok, skip, todo, time, diag } = result;
  return {
    name: name || "(unnamed)",
    status: skip || todo ? "skipped" : ok ? "passed" : "failed",
    timed: time !== null,
    details: diag ? blockIn(Parser.stringify([["assert", result]])) : "",
    children,
  };
}

const blockIn = (text: string): string => /^ *---\n(.*)\n *\.\.\.$/ms.exec(text)?.[1]?.replace(/^ +/gm, "") ?? "";

function resultsOf({ name, status, details, children }: Point, above: string[]): TestResult[] {
  const names = [...above, name];
  const inner = children.flatMap((child) => resultsOf(child, names));
  const saysMore = inner.length === 0 || (status === "failed" && !inner.some((test) => test.status === "failed"));
  return saysMore ? [...inner, testResult(null, names, status, details)] : inner;
}
