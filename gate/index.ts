// What the package exports. Each schema is a zod value and a type of the same name.
import { decide as decideTrusted } from "./decide.ts";
import type { Decision } from "./schema/decision.ts";
import { Submission } from "./schema/submission.ts";

export { Check, Diagnostic } from "./schema/checks.ts";
export { Claim, JudgedClaim } from "./schema/claim.ts";
export { CheckSummary, Decision, TestSummary } from "./schema/decision.ts";
export { Evidence, Run, Suite, TestResult } from "./schema/evidence.ts";
export { Effect, Finding, SettledBy, Span, Verdict } from "./schema/finding.ts";
export { LineStatus, MappedLine, Proof, Trial } from "./schema/lines.ts";
export { Change, FileVersion, Hunk, Revision } from "./schema/patch.ts";
export { Policy } from "./schema/policy.ts";
export { Task } from "./schema/task.ts";
export { Submission };

/** The whole gate, with no clock, disk, network or model. A malformed submission throws a `ZodError`. */
export const decide = (submission: Submission): Decision => decideTrusted(Submission.parse(submission));
