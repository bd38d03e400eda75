import { nameOf } from "../../gate/facts/outcomes/suite-health.ts";
import { SecretPieces } from "../../gate/facts/secrets/pieces.ts";
import { redact } from "../../gate/facts/secrets/redact.ts";
import { learnSecrets } from "../../gate/redaction.ts";
import type { Evidence, Suite, SuiteRun, Trouble } from "../../gate/schema/evidence.ts";
import type { Submission } from "../../gate/schema/submission.ts";

const MOST_LOGS = 12;

/**
 * Takes what failed commands printed out of a submission, where one install's output would stand in every run.
 * The log has each output once, and no secret.
 */
export function withLogApart(whole: Submission): { submission: Submission; log: string | null } {
  if (!whole.evidence) return { submission: whole, log: null };
  const outputs = new Map<string, string>();
  const keep = (title: string, text: string | undefined): void => {
    if (text && !outputs.has(title) && !outputs.values().some((each) => each === text)) outputs.set(title, text);
  };
  const fromTrouble = (title: string, trouble: Trouble | null): Trouble | null => {
    if (!trouble) return null;
    const { log, ...rest } = trouble;
    keep(title, log);
    return rest;
  };
  const fromRun = (suite: Suite, { log, ...run }: SuiteRun): SuiteRun => {
    const title = `${nameOf(suite)}, run "${run.purpose}"`;
    // The other runs are meant to fail, or repeat these.
    if (run.trouble || ["base", "head", "merge"].includes(run.purpose)) keep(title, log ?? run.output);
    const step = run.trouble?.kind === "install" ? `The install for ${title}` : title;
    return { ...run, trouble: fromTrouble(step, run.trouble) };
  };
  const { trouble, suites, merge } = whole.evidence;
  const evidence: Evidence = {
    ...whole.evidence,
    trouble: fromTrouble("The sandbox", trouble),
    suites: suites.map((suite) => ({
      ...suite,
      trouble: fromTrouble(`Setting up ${nameOf(suite)}`, suite.trouble),
      runs: suite.runs.map((run) => fromRun(suite, run)),
    })),
    ...(merge && { merge: { ...merge, trouble: fromTrouble("The merge", merge.trouble) } }),
  };
  const submission = { ...whole, evidence };
  if (outputs.size === 0) return { submission, log: null };

  const sections = [...outputs].slice(0, MOST_LOGS).map(([title, text]) => `==== ${title} ====\n${text}`);
  if (outputs.size > MOST_LOGS) sections.push(`==== ${outputs.size - MOST_LOGS} more are left out ====`);
  const log = sections.join("\n\n").toWellFormed();
  const pieces = new SecretPieces();
  learnSecrets(pieces, [submission, log]);
  return { submission, log: pieces.hide(redact(log)) };
}
