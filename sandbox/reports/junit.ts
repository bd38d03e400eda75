import * as z from "zod";
import type { TestResult } from "../../gate/schema/evidence.ts";
import { testResult } from "./results.ts";
import { element, parseXml } from "./xml.ts";

const Detail = element(z.object({ "@message": z.string().optional(), "#text": z.string().optional() }));

const Case = z.object({
  "@name": z.string(),
  "@classname": z.string().default(""),
  "@file": z.string().optional(),
  failure: Detail,
  error: Detail,
  skipped: Detail,
});

const Group = z.object({
  "@name": z.string().default(""),
  "@file": z.string().optional(),
  testcase: element(Case),
  testsuite: z.array(z.unknown()).default([]),
  testsuites: z.array(z.unknown()).default([]),
});

export interface JunitCase {
  /** From the outermost. */
  suites: string[];
  className: string;
  name: string;
  file: string | undefined;
  status: "passed" | "failed" | "skipped";
  message: string | undefined;
}

/** unittest-xml-reporting ends each suite's name with the second in which it started. */
const START_TIME = /-\d{14}$/;

export function parseJunit(report: string, pathOf: (printed: string) => string): TestResult[] {
  return junitCases(report).map(({ suites, className, name, file, status, message }) => {
    const lastingSuites = suites.map((suite) => suite.replace(START_TIME, ""));
    const groups = [...new Set([...lastingSuites, className])].filter((group) => group && group !== file);
    return testResult(file ? pathOf(file) : null, [...groups, name], status, message);
  });
}

/** The cases as the report words them, for a runner whose names need reading. */
export function junitCases(report: string): JunitCase[] {
  const { testsuite, testsuites } = Group.parse(parseXml(report, "JUnit"));
  if (testsuite.length + testsuites.length === 0) throw new Error("The XML report is not JUnit.");
  return [...testsuites.flatMap((all) => casesIn(all, [])), ...testsuite.flatMap((one) => casesIn(one, [nameOf(one)]))];
}

function casesIn(node: unknown, suites: string[], fileAbove?: string): JunitCase[] {
  const group = Group.parse(node || {});
  const groupFile = group["@file"] ?? fileAbove;
  const cases = group.testcase.map((test): JunitCase => {
    const [fault] = [...test.failure, ...test.error];
    const unfailed = test.skipped.length > 0 ? "skipped" : "passed";
    return {
      suites,
      className: test["@classname"],
      name: test["@name"],
      file: test["@file"] ?? groupFile,
      status: fault ? "failed" : unfailed,
      message: fault?.["@message"] || fault?.["#text"],
    };
  });
  return [...cases, ...group.testsuite.flatMap((inner) => casesIn(inner, [...suites, nameOf(inner)], groupFile))];
}

const nameOf = (node: unknown): string => Group.pick({ "@name": true }).parse(node || {})["@name"];
