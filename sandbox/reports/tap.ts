import type { TestResult } from "../../gate/schema/evidence.ts";
import { testResult } from "./results.ts";

const POINT = /^( *)(not )?ok(?: +\d+)?(?: +-)?(?: +(.*))?$/;
const PLAN = /^1\.\.(\d+)/;
const DIRECTIVE = /(?:^|\s)#\s*(skip|todo|time=)/i;

export interface Point {
  indent: number;
  name: string;
  status: TestResult["status"];
  /** node-tap gives a time for tests, and none for assertions. */
  timed: boolean;
  details: string[];
  children: Point[];
}

interface Stream {
  points: Point[];
  planned: number | null;
  /** Those that are not indented, each with the number of points before it. */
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

export function pointsIn(report: string): Stream {
  const points: Point[] = [];
  const comments: Stream["comments"] = [];
  let planned: number | null = null;
  let yamlEnd: string | null = null;
  let previous: Point | null = null;
  for (const line of report
    .replace(/^\uFEFF/, "")
    .split("\n")
    .map((each) => each.trimEnd())) {
    if (yamlEnd !== null) {
      if (line === yamlEnd) yamlEnd = null;
      else points.at(-1)?.details.push(line.trim());
      continue;
    }
    if (previous && /^ +---$/.test(line)) yamlEnd = line.replace("---", "...");
    if (/^ *Bail out!/i.test(line)) throw new Error(`The TAP report ends early: ${line.trim()}`);
    const plan = PLAN.exec(line);
    if (plan) planned = (planned ?? 0) + Number(plan[1]);
    if (line.startsWith("# ")) comments.push({ text: line.slice(2), position: points.length });
    previous = pointIn(line);
    if (previous) adopt(previous, points);
  }
  return { points, planned, comments };
}

function pointIn(line: string): Point | null {
  const match = POINT.exec(line);
  if (!match) return null;
  const [, indent = "", not, text = ""] = match;
  const directive = DIRECTIVE.exec(text);
  const name =
    text
      .slice(0, directive?.index)
      .trim()
      .replace(/\\([#\\])/g, "$1") || "(unnamed)";
  const ran = not ? "failed" : "passed";
  const status = /skip|todo/i.test(directive?.[1] ?? "") ? "skipped" : ran;
  return { indent: indent.length, name, status, timed: directive?.[1] === "time=", details: [], children: [] };
}

/** Subtests come before their parent, indented. */
function adopt(parent: Point, points: Point[]): void {
  parent.children = points.splice(points.findLastIndex(({ indent }) => indent <= parent.indent) + 1);
  points.push(parent);
}

function resultsOf({ name, status, details, children }: Point, above: string[]): TestResult[] {
  const names = [...above, name];
  const inner = children.flatMap((child) => resultsOf(child, names));
  const saysMore = inner.length === 0 || (status === "failed" && !inner.some((test) => test.status === "failed"));
  return saysMore ? [...inner, testResult(null, names, status, details.join("\n"))] : inner;
}
