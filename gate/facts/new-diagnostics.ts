import { derived } from "../derived.ts";
import type { Check, Diagnostic } from "../schema/checks.ts";
import type { Submission } from "../schema/submission.ts";

export interface NewDiagnostic extends Diagnostic {
  check: Check;
}

/** What each check says at head and did not say on the base. */
export const newDiagnostics = derived(({ evidence }: Submission): NewDiagnostic[] =>
  (evidence?.checks ?? []).flatMap((check) => {
    if (!check.base || check.base.trouble) return [];
    const identity = ({ path, code, message }: Diagnostic): string => JSON.stringify([path, code, message]);
    const old = Map.groupBy(check.base.diagnostics, identity);
    return check.head.diagnostics.filter((each) => !old.get(identity(each))?.pop()).map((each) => ({ ...each, check }));
  }),
);
