import type { Check, CheckKind } from "../../../schema/checks.ts";
import type { Submission } from "../../../schema/submission.ts";
import { newDiagnostics } from "../../new-diagnostics.ts";
import { lostNames } from "../../public-names.ts";
import { listed } from "../../quotes.ts";
import { type Ruling, ruling } from "../ruling.ts";

/** Only what the patch brought refutes it. An old error may be one of this machine's, which the author never saw. */
export function judgeCheck(submission: Submission, kind: CheckKind, command: string | undefined): Ruling {
  const isMeant = (check: Check): boolean =>
    check.origin !== "assay" && check.kind === kind && (!command || command.includes(check.name.toLowerCase()));
  const meant = submission.evidence?.checks?.filter(isMeant) ?? [];
  const error = newDiagnostics(submission).find(({ check, isWarning }) => !isWarning && meant.includes(check));
  if (error)
    return ruling("refuted", `${error.check.name} reports, in ${error.path ?? error.check.root}: ${error.message}`, {
      runs: 1,
    });
  const names = listed([...new Set(meant.map(({ name }) => name))]);
  if (meant.length === 0) return ruling("open", "Assay ran no such check.");
  if (meant.some(({ head }) => head.trouble || head.exitCode !== 0))
    return ruling("open", `The patch brings no error to ${names}, but the run here is not clean.`);
  return ruling("verified", `${names} passed at head.`, { runs: 1 });
}

/** Names can refute it, and never prove it. */
export function judgeSameApi(submission: Submission): Ruling {
  const lost = lostNames(submission).map(({ name }) => name);
  return lost.length > 0
    ? ruling("refuted", `Callers lose ${listed([...new Set(lost)])}.`)
    : ruling("open", "No public name or parameter is gone. Behaviour was not compared.");
}
