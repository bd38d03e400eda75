import type { SyntaxNode } from "../../syntax/nodes.ts";

/** Whole lines, counted from 1, attributes included. */
export interface InlineRange {
  line: number;
  endLine: number;
  /** The modules around it, as one name; empty at the top of the file. */
  module: string;
}

/** For a language whose tests may share a file with the code that they test. */
export interface InlineTests {
  /** The parts that are compiled only for tests, and the other modules, each under its own name. */
  layoutOf(root: SyntaxNode): { tests: InlineRange[]; modules: InlineRange[] };
}
