import type { Query } from "../../syntax/grammar.ts";

/** Where a language's code defines names, and where it uses them. */
export interface Definitions {
  /**
   * Functions, types, the blocks that give a type its methods, and variables outside functions. Each binds `$NAME`,
   * and `$OWNER` where it belongs to a type that does not enclose it.
   */
  named: Query;
  /** Statements that only declare or import something, at the top of a file. */
  declarations: Query;
  /** The kinds of node that are a name. */
  nameKinds: string[];
  /** Statements that import: a name in one is not yet a use. */
  importStatements: Query;
  /** Imports of `$NAME` as `$ALIAS`. */
  aliases?: Query;
}
