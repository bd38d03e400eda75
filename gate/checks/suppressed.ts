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

function* hitsOf(submission: Submission, check: Check, lifted: CheckRun): Iterable<Hit> {
  const fresh = new Set(beyondBase(submission, check, lifted));
  const blamed = hiddenFrom(check, lifted).flatMap((hidden) => {
    const culprit = culpritOf(hidden, newSuppressions(submission));
    if (!culprit || isHarmless(culprit.file, hidden)) return [];
    const isRun = !culprit.directive.isWide && isRefuted(submission, culprit.file, hidden);
    const excuse = fresh.has(hidden) ? isRun && "Tests run that line, and pass." : "The base had that error too.";
    return [{ hidden, culprit, excuse }];
  });
  for (const [{ file, line, quote }, own] of Map.groupBy(blamed, ({ culprit }) => culprit)) {
    const [worst] = own.toSorted((a, b) => Number(!!a.excuse) - Number(!!b.excuse));
    if (!worst) continue;
    const { path, line: at, code, message } = worst.hidden;
    const more = own.length > 1 ? ` (and ${own.length - 1} more)` : "";
    const error = `${path}${at ? `:${at}` : ""}: ${message.replace(/\.$/, "")}${code ? ` [${code}]` : ""}${more}.`;
    yield {
      message: `Without this new suppression, ${check.name} reports ${error}${worst.excuse ? ` ${worst.excuse}` : ""}`,
      span: { path: file.path, line, quote },
      subjects: [file.path],
      ...(worst.excuse && { effect: "note" }),
    };
  }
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
    for (const check of submission.evidence?.checks ?? []) {
      if (!check.lifted || check.head.trouble) continue;
      const { trouble } = check.lifted;
      if (!trouble) yield* hitsOf(submission, check, check.lifted);
      else {
        const message = `${check.name} could not run with the new suppressions lifted: ${trouble.error}`;
        yield { message, settle: trouble.remedy, subjects: newSuppressions(submission).map(({ file }) => file.path) };
      }
    }
  },
};
