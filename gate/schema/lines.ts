import * as z from "zod";

export const LineStatus = z.enum(["pinned", "same", "loose", "unrun", "unknown"]);
export type LineStatus = z.infer<typeof LineStatus>;

/** One changed line of logic in the review map, with the reason for its status. */
export const MappedLine = z.object({ path: z.string(), line: z.int(), status: LineStatus, detail: z.string() });
export type MappedLine = z.infer<typeof MappedLine>;

/** The grade of the whole map. */
export const Proof = z.enum(["pinned", "same", "partly", "untested", "unmeasured", "no-logic"]);
export type Proof = z.infer<typeof Proof>;

/** `inconclusive`: it only crashed or hung, did not compile, or changed no value. */
const Outcome = z.enum(["noticed", "unnoticed", "inconclusive", "unreached", "untried"]);
export type Outcome = z.infer<typeof Outcome>;

export const DOES_NOT_COMPILE = "no breakage of it compiles";

/** One way of breaking the patch, and what the tests made of it. */
export const Trial = z.object({
  path: z.string(),
  /** The changed lines that it speaks for. None when it puts a whole file back. */
  lines: z.array(z.int()),
  /**
   * `value` gives a wrong value, `forwarded` one where a new function's result is merely handed on, and `step` leaves
   * a statement out. `old-form` puts back what some lines replaced, and `removed` what nothing replaced.
   */
  kind: z.enum(["value", "forwarded", "step", "old-form", "removed"]),
  detail: z.string(),
  outcome: Outcome,
  /** The title of the test that noticed, or why the outcome shows nothing. */
  because: z.string().optional(),
  /** The same, counting only the tests that the patch brings. */
  byNewTests: Outcome,
});
export type Trial = z.infer<typeof Trial>;

/** Text to put at an offset of a file. `%ASSAY_TOOLS%` and `%ASSAY_LINES%` in it stand for those folders. */
export interface Insertion {
  at: number;
  text: string;
}

/** Offsets count UTF-16 units in the file at head. */
export interface Breakage extends Pick<Trial, "path" | "lines" | "kind" | "detail"> {
  id: number;
  start: number;
  end: number;
  /** Code around that stretch, which tells when it runs and breaks it when `id` is switched on. All share one build. */
  wrap?: [before: string, after: string];
  /** Without `wrap`, the file is built again with this in place of that stretch. */
  replacement?: string;
}

export interface BreakableFile {
  path: string;
  text: string;
  /** What the wraps need in order to run. */
  insertions: Insertion[];
  /** A failure with such a message is a crash, and not a test's verdict on a value. */
  crash: RegExp;
}

/** The breakages that a patch gets, in the order in which to try them. The gate plans; the sandbox runs. */
export interface LinesPlan {
  files: BreakableFile[];
  breakages: Breakage[];
  /** Test files that probably run the changed lines. */
  likelyTests: string[];
  /** By id, the tests that the patch wrote or edited. */
  newTests: string[];
  /** Changed files, other than tests, on which any result may depend. */
  inputs: string[];
}

export const untried = ({ path, lines, kind, detail }: Breakage, because: string): Trial => ({
  path,
  lines,
  kind,
  detail,
  outcome: "untried",
  because,
  byNewTests: "untried",
});
