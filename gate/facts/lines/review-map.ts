import { derived } from "../../derived.ts";
import { DOES_NOT_COMPILE, type MappedLine, type Proof, type Trial, untried } from "../../schema/lines.ts";
import type { Change } from "../../schema/patch.ts";
import { isPartial, suitesOf } from "../../schema/runs.ts";
import type { Submission } from "../../schema/submission.ts";
import { changedCode } from "../code-lines.ts";
import { outcomesThatAre } from "../outcomes/outcomes.ts";
import { breakagesOf } from "./breakages.ts";
import {
  breakableChangesOf,
  mappedChangesOf,
  mutationsFor,
  productCodeOf,
  saysItIsGenerated,
  substantialLines,
  TOO_MANY_LINES,
} from "./logic.ts";
import { noTestNeedsThePatch } from "./patch-tests.ts";

type Mark = Pick<MappedLine, "status" | "detail">;

function whyUnmeasured(submission: Submission, path: string): string {
  const { evidence } = submission;
  if (evidence?.exempt.includes(path)) return "the policy gives it no tests";
  if (evidence?.uncovered.includes(path)) return "no tests were found for it";
  if (outcomesThatAre(submission, "regressed", "new-failing").length > 0) return "tests fail with this patch";
  return "its tests did not run";
}

/** What the sandbox tried, or else all that it could have. Where no old form was tried, the run on the base's code tells. */
export const trialsOf = derived((submission: Submission): Trial[] => {
  const tried = submission.evidence?.trials ?? [];
  const measured = new Set(tried.map(({ path }) => path));
  const known = new Set(tried.map(({ path, lines, kind }) => `${path} ${lines} ${kind}`));
  const [fixed] = outcomesThatAre(submission, "fixed");
  const rest = breakagesOf(submission).flatMap((breakage): Trial[] => {
    const { path, lines, kind } = breakage;
    const isOldForm = kind === "old-form" || kind === "removed";
    if (known.has(`${path} ${lines} ${kind}`) || (measured.has(path) && !isOldForm)) return [];
    const trial = untried(breakage, whyUnmeasured(submission, path));
    if (!isOldForm || !submission.evidence?.trials) return [trial];
    if (noTestNeedsThePatch(submission)) return [{ ...trial, outcome: "unnoticed" }];
    return [fixed ? { ...trial, outcome: "noticed", because: fixed.title } : trial];
  });
  return [...tried, ...rest];
});

function markOf(submission: Submission, trials: Trial[]): Mark {
  const breakages = trials.filter(({ kind }) => kind !== "old-form");
  const first = (outcome: Trial["outcome"], among = breakages) => among.find((each) => each.outcome === outcome);
  const [unnoticed, unreached, noticed] = [first("unnoticed"), first("unreached"), first("noticed")];
  if (unnoticed) return { status: "loose", detail: unnoticed.detail };
  const built = breakages.filter(({ because }) => because !== DOES_NOT_COMPILE);
  if (unreached && suitesOf(submission.evidence).some(isPartial))
    return { status: "unknown", detail: `of the tests that ran, none runs the part where ${unreached.detail}` };
  if (unreached && built.every(({ outcome }) => outcome === "unreached"))
    return { status: "unrun", detail: "no test runs it" };
  if (unreached) return { status: "loose", detail: `no test runs the part where ${unreached.detail}` };
  const open = first("untried", trials) ?? (noticed ? undefined : first("inconclusive"));
  if (open || !noticed) return { status: "unknown", detail: open?.because ?? "not measured" };
  if (noTestNeedsThePatch(submission) || first("unnoticed", trials))
    return { status: "same", detail: "the tests pass on the old code too" };
  return { status: "pinned", detail: `"${noticed.because}" failed when ${noticed.detail}` };
}

function whyUnbreakable(submission: Submission, change: Change): string | undefined {
  if (saysItIsGenerated(change.head)) return "the file says that it is generated";
  if (!mutationsFor(change)) return "Assay cannot break code in this language";
  return breakableChangesOf(submission).includes(change) ? undefined : TOO_MANY_LINES;
}

function unbreakableLines(submission: Submission, change: Change): MappedLine[] {
  const detail = whyUnbreakable(submission, change);
  if (!detail) return [];
  const lines = substantialLines(change.head, changedCode(change).head);
  return lines.map(({ number }) => ({ path: change.path, line: number, status: "unknown", detail }));
}

/** A coverage report speaks only where breaking could not, and only of lines that never ran. */
function withCoverage({ evidence }: Submission, path: string, lines: MappedLine[]): MappedLine[] {
  const coverage = evidence?.coverage?.find((each) => each.path === path);
  const unrun = new Set(coverage?.unrun);
  return lines.map((each): MappedLine => {
    if (each.status !== "unknown") return each;
    if (coverage?.error) return { ...each, detail: `${each.detail}, and \`tests.coverage\` failed: ${coverage.error}` };
    return unrun.has(each.line)
      ? { ...each, status: "unrun", detail: "no test runs it, by the coverage report" }
      : each;
  });
}

/** Each changed line of logic, in the order of the files. */
export const reviewMapOf = derived((submission: Submission): MappedLine[] => {
  const byFile = Map.groupBy(trialsOf(submission), ({ path }) => path);
  return mappedChangesOf(submission).flatMap((change) => {
    const { path } = change;
    const placed = (byFile.get(path) ?? []).flatMap((trial) => trial.lines.map((line) => ({ line, trial })));
    const marked = [...Map.groupBy(placed, ({ line }) => line)].map(([line, own]) => {
      const trials = own.map(({ trial }) => trial);
      return { path, line, ...markOf(submission, trials) };
    });
    const lines = [...marked, ...unbreakableLines(submission, change)].sort((one, other) => one.line - other.line);
    return withCoverage(submission, path, lines);
  });
});

export function proofOf(submission: Submission): Proof {
  const statuses = new Set(reviewMapOf(submission).map(({ status }) => status));
  const isAllMapped = mappedChangesOf(submission).length === productCodeOf(submission).length && !submission.overLimit;
  if (statuses.size === 0) return isAllMapped ? "no-logic" : "unmeasured";
  const [only] = statuses.size === 1 ? statuses : [];
  if (only === "pinned" || only === "same") return only;
  if (only === "unknown") return "unmeasured";
  return statuses.has("pinned") || statuses.has("same") ? "partly" : "untested";
}
