import type { Query } from "../../syntax/grammar.ts";

/** One way of telling a tool to keep quiet. */
export interface Directive {
  /** Spellings that silence the same tool over the same stretch share a name. */
  name: string;
  /** The comments, attributes or casts in which it can stand. */
  holders: Query;
  /** Global. Taking its match out of the holder lifts it. The group `codes` lists what it silences; none means all. */
  spelling: RegExp;
  /** It reaches beyond one statement or item. */
  isWide?: true;
  /** In a new file it hides nothing that was ever checked. */
  needsOldFile?: true;
  /** It has many honest uses, so only a name that does not exist counts as hidden. */
  hidesOnlyNames?: true;
}

/** What silences a language's compilers, type checkers and linters. */
export interface Suppressions {
  directives: Directive[];
  /** Imports that the code can do without, and what takes their place. */
  optionalImports?: Query;
  /** Imports and declarations that have run once their file has loaded. */
  runOnLoad?: Query;
  /** Tested on `code: message`. Errors about only some of the values that reach a line, which one good run does not refute. */
  survivesRuns?: RegExp;
  /** Names that can be read without a crash even where they do not exist. */
  lenientReads?: Query;
}
