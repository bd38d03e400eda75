import { stripVTControlCharacters } from "node:util";
import type { TestResult } from "../../gate/schema/evidence.ts";
import { withoutForeignFrames } from "./javascript-errors.ts";
import { type JunitCase, junitCases } from "./junit.ts";
import { brokenFile, testResult } from "./results.ts";

const SUMMARY = /^Ran \d+ tests? across \d+ files?/m;
const NO_FILES = /^The following filters did not match any test files/m;
const FILE_HEADING = /^(?:::group::)?(\S.*\.[cm]?[jt]sx?):$/m;
const RECAP = /^\d+ tests? (failed|skipped|todo):$/m;
const RESULT = /^(\((?:pass|fail|skip|todo)\)|[✓✗»✎]) (.*?)(?: \[[\d.]+m?s\])?$(?:\n +\^ (.*))?/gm;
const UNHANDLED = /^# Unhandled error between tests\n-+\n(.*?)^-{10,}$/gms;
const QUOTED_SOURCE = /^ *(\d+ \| .*|\^)\n/gm;

interface Printed {
  failures: { name: string; message: string }[];
  /** Errors outside any test, as when the file does not load. */
  unhandled: string[];
}

/** Bun's JUnit report can lack the files that did not load, and why a test failed. Its log has both. */
export function parseBun(output: string, xml: string | undefined, pathOf: (printed: string) => string): TestResult[] {
  const log = stripVTControlCharacters(output);
  if (!SUMMARY.test(log)) {
    if (NO_FILES.test(log)) return [];
    throw new Error("bun test ended before its tests did.");
  }
  if (!xml && /^ *[1-9]\d* pass$/m.test(log)) throw new Error("bun test wrote no JUnit report, which needs Bun 1.2.");
  const printed = printedByFile(log);
  const tests = (xml ? junitCases(xml) : []).flatMap((test) => {
    const file = test.file ?? test.suites[0] ?? "";
    const { failures = [], unhandled = [] } = printed.get(file) ?? {};
    if (test.name === "(unhandled error)" && unhandled.length > 0) return [];
    const at = test.status === "failed" ? failures.findIndex(({ name }) => name.endsWith(test.name)) : -1;
    const [failure] = at < 0 ? [] : failures.splice(at, 1);
    return testResult(pathOf(file), [...groupsOf(test), test.name], test.status, failure?.message || test.message);
  });
  const broken = [...printed].flatMap(([file, { unhandled }]) =>
    unhandled.length > 0 ? [brokenFile(pathOf(file), unhandled.join("\n"))] : [],
  );
  return [...tests, ...broken];
}

const ENTITIES: Record<string, string> = { amp: "&", lt: "<", gt: ">", quot: '"', apos: "'" };
const unescaped = (text: string): string => text.replace(/&(\w+);/g, (whole, name: string) => ENTITIES[name] ?? whole);

/** Early versions have no suite for a group. They list the groups in the class name, innermost first and escaped twice. */
function groupsOf({ suites, className }: JunitCase): string[] {
  return suites.length > 1
    ? suites.slice(1)
    : className
        .split(/ (?:>|&gt;) /)
        .filter(Boolean)
        .map(unescaped)
        .toReversed();
}

function printedByFile(log: string): Map<string, Printed> {
  const [, ...parts] = (log.split(RECAP)[0] ?? "").split(FILE_HEADING);
  const printed = new Map<string, Printed>();
  for (let at = 0; at < parts.length; at += 2) {
    const [file = "", text = ""] = parts.slice(at, at + 2);
    const unhandled = [...text.matchAll(UNHANDLED)].map(([, error = ""]) => errorIn(error));
    printed.set(file, { failures: failuresIn(text.replace(UNHANDLED, "")), unhandled });
  }
  return printed;
}

/** A test's error comes before its result, and a note such as a timeout after it. */
function failuresIn(text: string): Printed["failures"] {
  const results = [...text.matchAll(RESULT)];
  return results.flatMap(({ 1: status, 2: name = "", 3: note, index }, at) => {
    const last = results[at - 1];
    const before = text.slice(last ? last.index + last[0].length : 0, index);
    return /fail|✗/.test(status ?? "") ? [{ name, message: note ?? errorIn(before) }] : [];
  });
}

/** Without what the test logged first, and the source that Bun quotes. */
function errorIn(text: string): string {
  const quoted = text.search(QUOTED_SOURCE);
  const start = quoted < 0 ? text.search(/^\w*[eE]rror\b/m) : quoted;
  return withoutForeignFrames(text.slice(Math.max(0, start)).replace(QUOTED_SOURCE, "")).trim();
}
