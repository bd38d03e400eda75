import * as z from "zod";
import type { TestResult } from "../../../../gate/schema/evidence.ts";

/** More would not fit on a command line, and would save little. */
const LONGEST_PATTERN = 20_000;

const Marker = z.tuple([z.string(), z.string().optional()]);

const escaped = (text: string): string => text.replace(/[\\^$.*+?()[\]{}|/]/g, "\\$&").replace(/\s+/g, "\\s+");

function anyOf(names: string[], before: string, after: string): string | undefined {
  const pattern = `${before}(${[...new Set(names.map((name) => escaped(name.trim())))].join("|")})${after}`;
  return pattern.length <= LONGEST_PATTERN ? pattern : undefined;
}

/** For a runner that matches a test's whole name, groups first. */
export const endingInTitles = (tests: TestResult[]): string | undefined =>
  anyOf(
    tests.map(({ title }) => title),
    "(^|\\s)",
    "\\s*$",
  );

/** For a runner that matches each group's name and each test's on its own. A name may itself hold the separator. */
export const anyNameIn = (tests: TestResult[]): string | undefined =>
  anyOf(
    tests.flatMap(({ id, title }) => [...id.split(" > "), title]),
    "(^| > )\\s*",
    "\\s*($| > )",
  );

function parsed(marker: string): z.infer<typeof Marker> | undefined {
  try {
    return Marker.parse(JSON.parse(marker));
  } catch {
    return undefined;
  }
}

/** A run has about as many markers as tests. */
const filesOfRun = new WeakMap<TestResult[], Map<string | null, TestResult[]>>();

/** The tests that a marker of inside/lines/markers.cjs names, with their subtests; or else its file's, or else all. */
export function testsMarked(marker: string, tests: TestResult[], pathOf: (printed: string) => string): TestResult[] {
  const [printed, name] = parsed(marker) ?? [];
  const path = printed && pathOf(printed);
  const byFile = filesOfRun.get(tests) ?? Map.groupBy(tests, ({ file }) => file);
  filesOfRun.set(tests, byFile);
  const ofFile = (path && byFile.get(path)) || [];
  const group = ` > ${name} > `;
  const named = name ? ofFile.filter(({ id, title }) => title === name || id.includes(group)) : [];
  return [named, ofFile].find((each) => each.length > 0) ?? tests;
}
