import type { Hit } from "../rule.ts";
import type { Check, CheckRun } from "../schema/checks.ts";
import { POLICY_PATH } from "../schema/policy.ts";
import type { Submission } from "../schema/submission.ts";
import { nameOf } from "./wording.ts";

interface Gap extends Hit {
  /** The policy demands the check, or it worked on the base. */
  holds: boolean;
}

/** Why a run shows nothing: it did not finish, or failed and named no place. */
function failureOf({ trouble, exitCode, diagnostics, output = "" }: CheckRun): string | undefined {
  if (trouble) return trouble.error;
  return exitCode !== 0 && diagnostics.length === 0
    ? `It ended with exit code ${exitCode}. ${output}`.trim()
    : undefined;
}

function gapOf(check: Check): Gap[] {
  const { origin, name, base, head } = check;
  // The floor drops much of what its tools say, so their exit codes mean nothing.
  const failure = origin === "assay" ? head.trouble?.error : failureOf(head);
  const ranOnBase = !!base && !base.trouble && (origin === "assay" || !failureOf(base));
  // Green on the base and red at head is a new error.
  if (!failure || (!head.trouble && base?.exitCode === 0)) return [];
  const how = ranOnBase ? "ran on the base, but not at head" : "could not run";
  const settle = head.trouble?.remedy ?? `Give a working command as \`checks.${name}\` in ${POLICY_PATH}, or \`off\`.`;
  return [{ message: `${nameOf(check)} ${how}: ${failure}`, settle, holds: ranOnBase || origin === "policy" }];
}

/** The checks that showed nothing. */
export const gapsOf = ({ evidence }: Submission): Gap[] => (evidence?.checks ?? []).flatMap(gapOf);
