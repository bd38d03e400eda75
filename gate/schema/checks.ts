import * as z from "zod";

export const CheckKind = z.enum(["build", "types", "lint", "format"]);
export type CheckKind = z.infer<typeof CheckKind>;

/** One thing that a compiler, type checker or linter said. */
export const Diagnostic = z.object({
  /** From the repository's root. Null where the tool names no file. */
  path: z.string().nullable(),
  line: z.int().positive().optional(),
  /** The tool's own name for the rule, such as `TS2345`. */
  code: z.string().optional(),
  message: z.string(),
  /** `unresolved` is an import, name or attribute that does not exist. `bug` is any other likely fault. */
  kind: z.enum(["syntax", "unresolved", "type", "bug", "style"]),
  /** Set where it would not fail the tool's run. */
  isWarning: z.literal(true).optional(),
});
export type Diagnostic = z.infer<typeof Diagnostic>;

export const CheckRun = z.object({
  exitCode: z.int().nullable(),
  /** Empty when there is trouble. */
  diagnostics: z.array(Diagnostic),
  /** Why the tool could not run, or its report could not be read. */
  trouble: z.object({ error: z.string(), remedy: z.string() }).nullable(),
  /** The end of the output, kept when the exit code is not 0. */
  output: z.string().optional(),
  milliseconds: z.number(),
  cached: z.boolean(),
});
export type CheckRun = z.infer<typeof CheckRun>;

export const passes = ({ exitCode, diagnostics, trouble }: CheckRun): boolean =>
  !trouble && exitCode === 0 && diagnostics.every(({ isWarning }) => isWarning);

/** One build, type check or linter in one folder. */
export const Check = z.object({
  /** What the policy calls it. */
  name: z.string(),
  root: z.string(),
  kind: CheckKind,
  /** Who asks for it: the policy, the base's CI, only a script or settings file of the base, or Assay's floor. */
  origin: z.enum(["policy", "ci", "project", "assay"]),
  /** What a person would type in `root`. */
  command: z.string(),
  head: CheckRun,
  /** Absent where head is clean, so that there is nothing to compare. */
  base: CheckRun.optional(),
  /** Head without the suppressions that the patch adds. Absent where it adds none. */
  lifted: CheckRun.optional(),
  /** Head with the base's settings in `paths`. Absent where the patch changes none. */
  withBaseSettings: CheckRun.extend({ paths: z.array(z.string()) }).optional(),
});
export type Check = z.infer<typeof Check>;
