import type { Query } from "../../syntax/grammar.ts";

/** What it takes to check a description's words about the tests. */
export interface TestClaims {
  /** The commands that people name when they mean the whole suite. */
  commands: string[];
  /** Signs that one declared test holds many cases: loops, parameters and subtests. */
  manyCases: Query;
}
