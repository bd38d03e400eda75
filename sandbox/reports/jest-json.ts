import * as z from "zod";
import type { TestResult } from "../../gate/schema/evidence.ts";
import { withoutForeignFrames } from "./javascript-errors.ts";
import { brokenFile, testResult } from "./results.ts";

const Assertion = z.object({
  ancestorTitles: z.array(z.string()),
  title: z.string(),
  status: z.string(),
  failureMessages: z.array(z.string()).nullish(),
});

const Report = z.object({
  testResults: z.array(
    z.object({
      name: z.string(),
      status: z.string(),
      message: z.string().default(""),
      assertionResults: z.array(Assertion),
    }),
  ),
});

/** Reads Jest's JSON report, which Vitest and inside/mocha-reporter.cjs write too. */
export function parseJestJson(report: string, pathOf: (printed: string) => string): TestResult[] {
  return Report.parse(JSON.parse(report)).testResults.flatMap(({ name, status, message, assertionResults }) => {
    const file = pathOf(name);
    const tests = assertionResults.map((test) => {
      const outcome = test.status === "passed" || test.status === "failed" ? test.status : "skipped";
      const names = [...test.ancestorTitles.filter(Boolean), test.title];
      return testResult(file, names, outcome, withoutForeignFrames(test.failureMessages?.join("\n") ?? ""));
    });
    const failedOutsideTests = status === "failed" && !tests.some((test) => test.status === "failed");
    return failedOutsideTests ? [...tests, brokenFile(file, withoutForeignFrames(message))] : tests;
  });
}
