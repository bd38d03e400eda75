import type { CheckKind } from "../../../schema/checks.ts";
import type { Submission } from "../../../schema/submission.ts";
import type { Clause } from "./sentences.ts";

export type Scope = "docs" | "tests";

/** What a sentence of a description asserts. Every name and number is read from the sentence by code. */
export type Assertion =
  /** `whole` is false when a count may be of some tests only. */
  | { kind: "tests-pass"; count: number | undefined; whole: boolean }
  | { kind: "adds-tests"; count: number }
  | { kind: "adds" | "removes"; name: string; path: string | undefined }
  | { kind: "renames"; name: string; to: string }
  | { kind: "changes-file"; path: string }
  | { kind: "changes-code"; name: string }
  /** `command` is set where it names one tool. */
  | { kind: "check-passes"; check: CheckKind; command?: string }
  | { kind: "same-api" }
  /** `path` is a file's name, or a folder's with its slash. */
  | { kind: "only"; scopes: Scope[]; path?: string }
  | { kind: "changes-files"; count: number }
  /** A reader's pointer at something that code cannot check, or at words that are not there. */
  | { kind: "other"; fabricated: boolean };

/** One way to assert something. */
export interface Shape {
  /** Matched at the start of each clause. */
  says: RegExp;
  /** What the pattern's named groups assert, if anything. */
  read(groups: Partial<Record<string, string>>, clause: Clause, submission: Submission): Assertion[];
}
