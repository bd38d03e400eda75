import type { Query } from "../../syntax/grammar.ts";
import type { SyntaxNode } from "../../syntax/nodes.ts";

/** How errors reach a caller, and how code stops them. */
export interface Errors {
  /** Stops all that `$GUARDED` throws. It may bind that as `$ERROR`, and run `$HANDLER`. */
  catches?: Query;
  /** A call of `$CALLEE`, with any `$ARGUMENTS`. */
  calls: Query;
  /** The kinds of node that throw. */
  throws: string[];
  /** Code that runs on the way out, whether or not there was an error. */
  cleanUp: Query;
  /** Where errors are values. Both queries bind `$GUARDED`, the expression that may give one. */
  values?: {
    /** Takes any error alike. It may bind `$ERROR` and `$HANDLER`. */
    discards: Query;
    /** Checks the error or hands it on, unless it is also a discard. */
    propagations: Query;
    /** A discard of what the standard library gives for bad input or a failed write, which needs no types to tell. */
    plainlyAnError: RegExp;
    /** The signature of a function that can give an error. */
    fallible: RegExp;
    /** The names of the functions from which an expression's error comes. */
    sourcesOf(guarded: SyntaxNode): string[];
  };
}
