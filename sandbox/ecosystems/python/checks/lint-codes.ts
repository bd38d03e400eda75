import type { Diagnostic } from "../../../../gate/schema/checks.ts";
import { type Kinds, kindOf } from "./tool.ts";

const KINDS: Kinds = [
  ["syntax", /^(E999|invalid-syntax|syntax-error|F70[1-7])$/],
  ["unresolved", /^F82[123]$/],
  // Unused and star imports, unused variables and empty f-strings are left out: they change nothing that runs.
  ["bug", /^(F5[02]\d|F6\d\d|F811|F901|PLE\d+|B0(02|06|12|15|16|20|23|25|29|30|31|32|35))$/],
];

/** For the codes that flake8 and its plugins gave, and Ruff keeps. */
export const kindOfLint = (code: string): Diagnostic["kind"] => kindOf(KINDS, code, "style");

/** A line's number would make an old error that has moved look new. */
export const withoutLines = (message: string): string => message.replace(/ (from|on|in|at) line \d+/g, "");
