import { beyondBase } from "../facts/new-diagnostics.ts";
import { type NewSuppression, newSuppressions } from "../facts/suppressions.ts";
import { languageFor } from "../languages/index.ts";
import type { Hit, Rule } from "../rule.ts";
import type { Check, CheckRun, Diagnostic } from "../schema/checks.ts";
import type { Submission } from "../schema/submission.ts";
import { isHarmless, isRefuted } from "./suppressed/excuses.ts";

/** What only the lifted run says. Lifting moves no line. */
function hiddenFrom({ head }: Check, lifted: CheckRun): Diagnostic[] {
  const placeOf = ({ path, line, message }: Diagnostic): string => JSON.stringify([path, line, message]);
  const shown = new Set(head.diagnostics.map(placeOf));
  return lifted.diagnostics.filter((each) => !shown.has(placeOf(each)));
}

/** The one on its line or the line above, else a wide one, else the nearest. One on a module reaches other files. */
function culpritOf({ path, line = 1 }: Diagnostic, all: NewSuppression[]): NewSuppression | undefined {
  const inFile = all.filter(({ file }) => file.path === path);
  const above = inFile.findLast((each) => each.line <= line);
  if (above && line - above.endLine <= 1) return above;
  const isKin = ({ file }: NewSuppression): boolean => languageFor(file.path) === languageFor(path ?? "");
  return inFile.find(({ directive }) => directive.isWide) ?? above ?? inFile[0] ?? all.find(isKin);
}

interface Hidden {
  check: Check;
  error: Diagnostic;
  culprit: NewSuppression;
  /** Why it is only a note. */
  excuse: string | false;
}

function hiddenIn(submission: Submission, check: Check): Hidden[] {
  const { lifted } = check;
  if (!lifted) return [];
  const fresh = new Set(beyondBase(submission, check, lifted));
  return hiddenFrom(check, lifted).flatMap((error) => {
    const culprit = culpritOf(error, newSuppressions(submission));
    if (!culprit || isHarmless(culprit.file, error)) return [];
    if (culprit.directive.hidesOnlyNames && error.kind !== "unresolved") return [];
    const isRun = !culprit.directive.isWide && isRefuted(submission, culprit.file, error);
    const excuse = fresh.has(error) ? isRun && "Tests run that line, and pass." : "The base had that error too.";
    return [{ check, error, culprit, excuse }];
  });
}

/** One hit for all that one suppression hides, from any tool. */
function hitOf(all: Hidden[]): Hit[] {
  const worst = all.find(({ excuse }) => !excuse) ?? all[0];
  if (!worst) return [];
  const { check, error, culprit, excuse } = worst;
  const others = all.filter((each) => each.check === check).length - 1;
  const place = [error.path, error.line].filter(Boolean).join(":");
  const said = `${error.message.replace(/\.$/, "")}${error.code ? ` [${error.code}]` : ""}`;
  const message = `Without this new suppression, ${check.name} reports ${place}: ${said}${others > 0 ? ` (and ${others} more)` : ""}.`;
  const hit = {
    message,
    span: { path: culprit.file.path, line: culprit.line, quote: culprit.quote },
    subjects: [culprit.file.path],
  };
  return [excuse ? { ...hit, message: `${message} ${excuse}`, effect: "note" } : hit];
}

export const suppressed: Rule = {
  id: "checks/suppressed",
  effect: "escalate",
  summary: "A new suppression comment hides an error from the project's checks.",
  detail:
    "The checks run once more with the suppressions lifted that the patch adds or widens, such as `@ts-ignore`, " +
    "`type: ignore`, `noqa`, `nolint` and `#[allow]`. It does not count when one moves with its code, marks a line of a " +
    "test, or hides only style, missing stubs or an optional import. It is a note when the base had the error, or when " +
    "it is for one line and the tests refute it: they run all of that line, depend on it and pass. No run refutes a " +
    "linter's finding, or an error about a value that may be null.",
  settle: "Mend the error and remove the suppression. If the tool is wrong, add a test that runs the line.",
  needsRuns: true,
  *check(submission) {
    const checks = (submission.evidence?.checks ?? []).filter(({ head }) => !head.trouble);
    const hidden = checks.flatMap((check) => hiddenIn(submission, check));
    yield* [...Map.groupBy(hidden, ({ culprit }) => culprit).values()].flatMap(hitOf);
    for (const { name, lifted } of checks) {
      if (!lifted?.trouble) continue;
      const message = `${name} could not run with the new suppressions lifted: ${lifted.trouble.error}`;
      yield {
        message,
        settle: lifted.trouble.remedy,
        subjects: newSuppressions(submission).map(({ file }) => file.path),
      };
    }
  },
};
