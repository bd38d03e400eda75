import type { TestResult } from "../../gate/schema/evidence.ts";
import { causeIn, withCauseFirst } from "../../gate/syntax/output.ts";

const LONGEST_MESSAGE = 1000;

/** A long traceback ends with its cause, which a cut would lose. */
function startOf(message: string): string {
  const start = message.slice(0, LONGEST_MESSAGE);
  return start === message || causeIn(start) ? start : withCauseFirst(message, start).slice(0, LONGEST_MESSAGE);
}

/** `names` runs from the outermost group to the test itself. */
export function testResult(
  file: string | null,
  names: string[],
  status: TestResult["status"],
  message = "",
): TestResult {
  const id = [...(file === null ? [] : [file]), ...names].join(" > ");
  const failure = ["failed", "broken"].includes(status) && startOf(message.trim());
  return { id, title: names.at(-1) ?? id, file, status, ...(failure && { message: failure }) };
}

/** A file that did not import or compile. */
export const brokenFile = (file: string, message: string): TestResult => testResult(file, [], "broken", message);

/** Numbers the second and later tests of one id, in the order in which they were reported. */
export function withUniqueIds(tests: TestResult[]): TestResult[] {
  const taken = new Set(tests.map(({ id }) => id));
  const lastNumber = new Map<string, number>();
  return tests.map((test) => {
    let number = (lastNumber.get(test.id) ?? 0) + 1;
    while (number > 1 && taken.has(`${test.id} #${number}`)) number++;
    lastNumber.set(test.id, number);
    return number === 1 ? test : { ...test, id: `${test.id} #${number}` };
  });
}
