import * as z from "zod";
import { Check } from "./checks.ts";
import { JudgedClaim } from "./claim.ts";
import { Finding, Verdict } from "./finding.ts";
import { MappedLine, Proof } from "./lines.ts";
import { ArgumentNode } from "./tagged.ts";
import { Requirement } from "./task.ts";

/** What the runs showed, by test title. Every figure is a floor. */
export const TestSummary = z.object({
  passedAtLeast: z.int(),
  /** Set where a suite was too slow to run whole: the only test files of such suites that ran. */
  onlyRan: z.array(z.string()).optional(),
  /** Failed on base code and passed every run at head. `weak` ones only failed to import or compile. */
  fixed: z.array(
    z.object({
      test: z.string(),
      weak: z.boolean(),
      /** How its failure on base code begins, where the runner tells. */
      failure: z.string().optional(),
    }),
  ),
  /** New tests that pass on base code too. Absent where there is none. */
  passedBefore: z.array(z.string()).optional(),
  regressed: z.array(z.string()),
  alreadyFailing: z.array(z.string()),
  /** Tests that fail on both sides for what the sandbox lacks. Absent where there is none. */
  notRunHere: z.array(z.string()).optional(),
  flaky: z.array(z.string()),
});
export type TestSummary = z.infer<typeof TestSummary>;

/** How one build, type check or linter came out. `old-errors` means that it fails here with or without the patch. */
export const CheckSummary = Check.pick({ name: true, root: true, kind: true, origin: true }).extend({
  result: z.enum(["passed", "new-errors", "old-errors", "not-run"]),
});
export type CheckSummary = z.infer<typeof CheckSummary>;

export const Decision = z.object({
  verdict: Verdict,
  findings: z.array(Finding),
  claims: z.array(JudgedClaim),
  /** Null when no run gave a whole report. */
  tests: TestSummary.nullable(),
  checks: z.array(CheckSummary).default([]),
  /** The grade of `lines`. Decisions that were stored without a review map read as `unmeasured`. */
  proof: Proof.default("unmeasured"),
  /** The review map: each changed line of logic. */
  lines: z.array(MappedLine).default([]),
  requirements: z.array(Requirement.extend({ shown: z.boolean() })),
  /** Premises come before what rests on them; the last node is "this patch may be published". */
  argument: z.array(ArgumentNode),
  /** Names the patch and its blocking findings, wherever the patch is based. An approval cites it. */
  digest: z.string(),
});
export type Decision = z.infer<typeof Decision>;
