import type { TestSummary } from "../../gate/schema/decision.ts";
import type { SettledBy } from "../../gate/schema/finding.ts";

const MOST_NAMED = 3;

export const count = (number: number, noun: string): string =>
  `${number.toLocaleString("en")} ${noun}${number === 1 ? "" : "s"}`;

/** A line that names the first few tests, or no line. */
export function named(label: string, tests: string[]): string[] {
  if (tests.length === 0) return [];
  const more = tests.length > MOST_NAMED ? ` and ${tests.length - MOST_NAMED} more` : "";
  const first = tests.slice(0, MOST_NAMED).map((test) => `"${test}"`);
  return [`${label}: ${first.join(", ")}${more}`];
}

export const heldFor = (isAdvice: boolean): string => (isAdvice ? "Would be held for" : "Held for");

/** What Assay's own runs counted, and what they left out. */
export function testsRun(tests: TestSummary | null): string {
  if (!tests) return "No test results";
  const passed = `At least ${count(tests.passedAtLeast, "test")} passed in Assay's own run`;
  const part = tests.onlyRan && `only the ${count(tests.onlyRan.length, "test file")} that the change can reach ran`;
  return part ? `${passed}. Of a suite that is too slow, ${part}; the rest did not` : passed;
}

/** A code owner can always approve a hold, so they are named beside whoever could mend it. */
export function whoSettles(settledBy: SettledBy, owners: string[]): string {
  const people = owners.join(", ");
  if (settledBy === "reviewer") return people || "anyone with write access";
  return `the ${settledBy}${people && `, or ${people}`}`;
}
