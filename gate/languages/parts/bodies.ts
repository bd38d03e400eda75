import type { Query } from "../../syntax/grammar.ts";

/** How to tell code that does something from code that only holds its place. */
export interface Bodies {
  /** The kinds of node that are a function, with a `body`. */
  functions: string[];
  /** The kinds of node whose children are statements. */
  blocks: string[];
  /** The kinds of node that use a variable, a function or the current object. */
  variables: string[];
  /** Names that only spell an empty or fixed value. */
  blanks: RegExp;
  /** A statement that names a variable only to quiet a linter. */
  idle?: RegExp;
  /** Fails, and says that the code is not written. */
  unwritten: Query;
  /** A function whose body others supply, or that stands in for another on some platforms. */
  abstract?: Query;
  /** A function that belongs to a type, and so may have to exist with nothing to do. */
  methods: Query;
  /** A function that other packages cannot call. */
  hidden: Query;
}

/** For a query's `regex`: how a failure's message says that code is not written. */
export const SAYS_UNWRITTEN = String.raw`(?-u)\b(TODO|FIXME)\b|^todo!|(?i)["'](todo|stub)["']|\b(unimplemented|not[ _]?(yet )?implemented|implement me)`;
