import type { Check } from "../../languages/parts/checks.ts";
import type { Expression } from "../../syntax/expressions.ts";

/** How much an assertion rules out, weakest first. */
const STRENGTHS = ["vacuous", "weak", "partial", "exact"] as const;
export type Strength = (typeof STRENGTHS)[number];
export const rankOf = (strength: Strength): number => STRENGTHS.indexOf(strength);

/** One thing that a test demands. In its subject and expected value, local variables are replaced by their values. */
export interface Assertion extends Check {
  /** The subject as it was written. */
  written: Expression;
  strength: Strength;
  /** How many parts of the expected value match anything. */
  wildcards: number;
  /** Why its failure cannot fail the test, or null when it can. */
  muted: string | null;
  /** The conditions under which it runs. */
  guards: Expression[];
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
  /** Its own name. An undeclared subtest is part of the function that holds it. */
  title: string;
  /** The suites, classes or modules around it, outermost first. */
  suites: string[];
  line: number;
  endLine: number;
  /** Its code, with that of the helpers and tables in its file that it uses. */
  readonly source: string;
  /** Its own, and those of the helpers in its file that it calls. */
  readonly assertions: Assertion[];
  /** The same one by one, for a question that the first few answer. */
  readAssertions(): Generator<Assertion>;
  /** Whether one of them is live. Cheaper than reading them all. */
  readonly canFail: boolean;
  readonly rows: Row[];
  readonly body: Expression;
}

/** Switches a test or a suite off whatever the circumstances, or switches off all the others. */
export interface Marker {
  kind: "skip" | "only";
  /** The test or suite; empty for a whole file. */
  title: string;
  /** It governs only a part of a test. */
  isSubtest: boolean;
  line: number;
  quote: string;
  /** The lines that it governs. */
  from: number;
  to: number;
}
