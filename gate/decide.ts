import { summariseChecks } from "./facts/check-results.ts";
import { judgedClaims } from "./facts/claims/judge.ts";
import { proofOf, reviewMapOf } from "./facts/lines/review-map.ts";
import { summariseTests } from "./facts/outcomes/outcomes.ts";
import { findingsOf, shortened } from "./findings.ts";
import { argumentOf } from "./kernel/argument.ts";
import { digestOf } from "./kernel/digest.ts";
import { shownRequirements } from "./kernel/requirements.ts";
import { withoutSecrets } from "./redaction.ts";
import type { Decision } from "./schema/decision.ts";
import type { Finding, Verdict } from "./schema/finding.ts";
import type { Submission } from "./schema/submission.ts";
import { EXAMINING, type ExaminingStage, KERNEL_RULES } from "./stages.ts";

/** The whole gate. Every stage always runs, so the one redraft sees every fault. */
export function decide(submission: Submission): Decision {
  const stagesRun = Object.keys(EXAMINING) as ExaminingStage[];
  const rules = stagesRun.flatMap((stage) => EXAMINING[stage]);
  const examined = { submission, stagesRun, findings: examine(submission, rules) };
  const findings = [...examined.findings, ...KERNEL_RULES.flatMap((rule) => findingsOf(rule, examined, submission))];
  const decision = readyToShow(submission, {
    verdict: verdictOf(findings),
    findings,
    claims: claimsOf(submission),
    tests: summariseTests(submission),
    checks: summariseChecks(submission),
    proof: proofOf(submission),
    lines: reviewMapOf(submission),
    requirements: shownRequirements(submission),
    argument: argumentOf(examined),
  });
  return { ...decision, digest: digestOf(submission, decision.findings) };
}

/** Only what needs no test run. It gives no verdict. */
export function scan(submission: Submission): Pick<Decision, "findings" | "claims"> {
  const rules = Object.values(EXAMINING).flatMap((stage) => stage.filter((rule) => !rule.needsRuns));
  const examined = { submission, stagesRun: [], findings: examine(submission, rules) };
  const unread = KERNEL_RULES.filter((rule) => rule.id === "kernel/unchecked" && submission.overLimit);
  const findings = [...examined.findings, ...unread.flatMap((rule) => findingsOf(rule, examined, submission))];
  return readyToShow(submission, { findings, claims: claimsOf(submission) });
}

/** Secrets go before anything is cut, because half of one is no longer recognised. */
function readyToShow<Said extends Pick<Decision, "findings">>(submission: Submission, said: Said): Said {
  const safe = withoutSecrets(submission, said);
  return { ...safe, findings: worstFirst(safe.findings).map(shortened) };
}

export function verdictOf(findings: Finding[]): Verdict {
  if (findings.some((finding) => finding.effect === "reject")) return "REJECT";
  return findings.some((finding) => finding.effect === "escalate") ? "ESCALATE" : "PASS";
}

/** Past a limit nothing was read, so no rule has anything to judge, and the kernel says why. */
const examine = (submission: Submission, rules: (typeof EXAMINING)[ExaminingStage]): Finding[] =>
  submission.overLimit ? [] : rules.flatMap((rule) => findingsOf(rule, submission, submission));

const claimsOf = (submission: Submission): Decision["claims"] => (submission.overLimit ? [] : judgedClaims(submission));

const worstFirst = (findings: Finding[]): Finding[] =>
  ["reject", "escalate", "note"].flatMap((effect) => findings.filter((finding) => finding.effect === effect));
