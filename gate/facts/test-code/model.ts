/** How much an assertion rules out, weakest first. */
const STRENGTHS = ["vacuous", "weak", "partial", "exact"] as const;
export type Strength = (typeof STRENGTHS)[number];
export const rankOf = (strength: Strength): number => STRENGTHS.indexOf(strength);

/** One thing that a test demands. Its code is normalised: tokens joined by a space, strings in double quotes. */
export interface Assertion {
  /** What is checked, with local variables replaced by their values. */
  subject: string;
  /** The subject as it was written. */
  written: string;
  /** The same word for every library's spelling: `equal`, `contains`, `throws`, `<=`, `not equal`… */
  relation: string;
  strength: Strength;
  /** Empty when the relation takes no value. */
  expected: string;
  /** Arguments after the expected value, such as a tolerance or a message. */
  options: string;
  /** Why its failure cannot fail the test, or null when it can. */
  muted: string | null;
  /** The conditions under which it runs. */
  guards: string[];
  line: number;
  quote: string;
}

/** One entry of a table of cases. */
export interface Row {
  /** Its literal values, strings without their quotes. */
  values: string[];
  line: number;
  quote: string;
}

export interface TestCase {
  path: string;
  /** Its own name. A Go subtest is part of the function that holds it. */
  title: string;
  /** The suites, classes or modules around it, outermost first. */
  suites: string[];
  line: number;
  endLine: number;
  /** Its code, with that of the helpers and tables in its file that it uses. */
  source: string;
  /** Its own, and those of the helpers in its file that it calls. */
  readonly assertions: Assertion[];
  /** Whether one of them is live. Cheaper than reading them all. */
  readonly canFail: boolean;
  readonly rows: Row[];
  /** Its body, normalised. */
  readonly body: string;
}

/** Switches a test or a suite off whatever the circumstances, or switches off all the others. */
export interface Marker {
  kind: "skip" | "only";
  /** The test or suite; empty for a whole file. */
  title: string;
  line: number;
  quote: string;
  /** The lines that it governs. */
  from: number;
  to: number;
}
