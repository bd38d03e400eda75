import type { Query } from "../../syntax/grammar.ts";
import type { SyntaxNode } from "../../syntax/nodes.ts";
import type { Project } from "./public-names.ts";

/** A place that declares a named part of a record, or stores a value in one. */
export interface Field {
  name: string;
  /** The whole declaration or store, with its value. */
  node: SyntaxNode;
  /** The name of its type, or of the variable or function that a literal is for. Empty where the code does not say. */
  record: string;
  /**
   * A `member` of a type; a `hidden` member, which no other package can read; an `entry` of a literal that has no type;
   * a `flag` of a command line; or a `store` in a field that is declared elsewhere.
   */
  kind: "member" | "hidden" | "entry" | "flag" | "store";
}

/** What it takes for a language's code to be used. */
export interface Usage {
  /**
   * The functions, types, methods and plain constants that do nothing unless code names them, each binding `$NAME`.
   * What is decorated, may override or implement something, or has a name that tools look for, is left out.
   */
  callables: Query;
  /** Of the callables, those that code may come to without their name, or from outside the project. */
  open?: Query;
  /** Whether others may import a file, though no manifest says so. */
  isLeftOpen?(path: string, project: Project): boolean;
  /** Statements that only offer a name to other files. */
  offers?: Query;
  /** Code that picks a member by a name which it works out. */
  dispatch?: Query;
  /** Named functions and methods, binding `$NAME`, `$PARAMETERS` and, where they have one, `$BODY`. */
  functions: Query;
  /** The names of a function's parameters, less those that something else dictates or stores. */
  parametersOf(list: SyntaxNode): string[];
  /** Names that read no variable: labels, members, and values that are thrown away. */
  nonReads?: Query;
  /** Code that reads all of a function's parameters at once. */
  allParameters?: Query;
  /** Less the fields that a library reads by reflection. */
  fieldsIn(root: SyntaxNode): Field[];
  /** The names, and the quoted keys, by which code reads a field. */
  reads: Query;
  /** Code that takes all the fields of `$WHOLE` at once. */
  wholes?: Query;
}
