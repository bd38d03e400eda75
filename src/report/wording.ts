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

/** A code owner can always approve a hold, so they are named beside whoever could mend it. */
export function whoSettles(settledBy: SettledBy, owners: string[]): string {
  const people = owners.join(", ");
  if (settledBy === "reviewer") return people || "anyone with write access";
  return `the ${settledBy}${people && `, or ${people}`}`;
}
