import type { SyntaxNode } from "../../syntax/nodes.ts";

/** Something in a file that may lead to another file. */
export interface Reference {
  /** A `string` may be a path or a part of one. */
  kind: "import" | "string";
  /** An import has slashes between its parts, and starts with `.` or `..` where it is relative to its file. */
  text: string;
  line: number;
}

/** The nearest folder above a file that has the language's manifest, and the name under which others import it. */
export interface Package {
  folder: string;
  name: string;
}

/**
 * How a language's files load each other. A file answers to some keys and asks for others, and the keys are the
 * language's own. Where a key fits several files, all of them count as loaded.
 */
export interface Imports {
  referencesIn(root: SyntaxNode): Reference[];
  answersTo(path: string, home: Package | undefined): string[];
  asksFor?(reference: Reference, from: string): string[];
  /** What a file loads by only naming it in its code. */
  asksByName?(root: SyntaxNode): string[];
  /** What a file loads by where it lies, with no import. */
  asksByPlace?(path: string, home: Package | undefined): string[];
  /** Where a file can import only some others. */
  canImport?(from: string, path: string): boolean;
  /** Whether an import is written as a string. */
  areStrings?: boolean;
  /** The endings of data that can be imported as code is. */
  dataEndings?: string[];
  manifest?: {
    name: string;
    packageIn(text: string): unknown;
    /** The files that a package offers or runs. */
    entriesIn?(text: string): string[];
  };
}
