import { derived } from "../derived.ts";
import { fileAt } from "../patch/files.ts";
import { removedLines } from "../patch/lines.ts";
import { type Place, placeOf } from "../patch/places.ts";
import { type Check, type CheckRun, type Diagnostic, passes } from "../schema/checks.ts";
import type { Submission } from "../schema/submission.ts";
import { belongsToTests } from "./roles.ts";

export interface NewDiagnostic extends Diagnostic {
  check: Check;
}

interface Placed extends Place {
  said: Diagnostic;
}

/** Numbers in a message may be lines. */
const wordingOf = ({ said }: Placed): string => said.message.replace(/\b\d+\b/g, "0");
/** The tool's rule, or else its message without the names that it quotes. */
const ruleOf = (each: Placed): string => each.said.code ?? wordingOf(each).replace(/(["'`]).*?\1/g, "");

function areAlike(one: Placed, other: Placed): boolean {
  const [ours, theirs] = [new Set(one.text?.match(/\w+/g)), new Set(other.text?.match(/\w+/g))];
  return ours.intersection(theirs).size * 2 > Math.max(ours.size, theirs.size);
}

/** The ways in which an old diagnostic shows again, the surest first. Those that `key` gives nothing are left out. */
const PAIRINGS: { key(each: Placed): unknown; fits?(old: Placed, now: Placed): boolean }[] = [
  { key: (each) => !each.hunk && [each.path, each.keptAt, wordingOf(each)] },
  // On a line that is as it was, with other names in the message.
  { key: (each) => each.keptAt && [each.path, each.keptAt, ruleOf(each)] },
  // On a line that has moved, to any file.
  { key: (each) => each.hunk && [each.text, wordingOf(each)] },
  { key: (each) => each.hunk && [each.text, ruleOf(each)] },
  // On a line that was edited, or where the tool now points to another line of the file.
  {
    key: (each) => [each.path, wordingOf(each)],
    fits: (old, now) => old.hunk === now.hunk || !old.hunk || !now.hunk,
  },
  { key: (each) => each.hunk && [wordingOf(each)], fits: areAlike },
  {
    key: (each) => each.hunk && [each.path, ruleOf(each)],
    fits: (old, now) => old.hunk === now.hunk && areAlike(old, now),
  },
];

/** Each old diagnostic accounts for one at most. */
function unpaired(before: Placed[], after: Placed[]): { gone: Placed[]; fresh: Placed[] } {
  let [gone, fresh] = [before, after];
  for (const { key, fits = () => true } of PAIRINGS) {
    const keyOf = (each: Placed): string =>
      key(each) ? JSON.stringify([key(each), each.said.code, each.said.isWarning]) : "";
    const stock = Map.groupBy(gone, keyOf);
    fresh = fresh.filter((now) => {
      const twins = (keyOf(now) && stock.get(keyOf(now))) || [];
      const at = twins.findIndex((old) => fits(old, now));
      if (at >= 0) twins.splice(at, 1);
      return at < 0;
    });
    gone = [...stock.values()].flat();
  }
  return { gone, fresh };
}

/** Whether this error may have kept the tool from seeing others, as one that stops a compiler does. */
const mayHideOthers = ({ path, kind, isWarning }: Diagnostic, check: Check): boolean =>
  !isWarning &&
  (!path ||
    kind === "syntax" ||
    kind === "unresolved" ||
    check.kind === "build" ||
    (kind === "type" && check.kind !== "types"));

const removedTexts = derived(
  ({ changes }: Submission) => new Set(changes.flatMap(removedLines).map(({ text }) => text.trim())),
);

const NAMES_A_MODULE = /\b(module|import|package|crate)\b/i;

/** The fault is the base's or the sandbox's: a file that the tool could not parse, or a package that it could not find. */
function repeatsOldGap(submission: Submission, now: Placed, before: Placed[]): boolean {
  const { kind, message } = now.said;
  if (kind === "syntax") return before.some((old) => old.said.kind === kind && old.path === now.path);
  const isOfTests = ({ path }: Placed): boolean => !!path && belongsToTests(fileAt(submission, path));
  const isSame = (old: Placed): boolean => old.said.message === message && (isOfTests(now) || !isOfTests(old));
  return kind === "unresolved" && NAMES_A_MODULE.test(message) && before.some(isSame);
}

/** What `run`, made on head's lines, says that the check did not say on the base. */
export function beyondBase(submission: Submission, check: Check, run: CheckRun): Diagnostic[] {
  const { base } = check;
  if (!base) return [];
  const placed = (side: "base" | "head", { diagnostics }: CheckRun): Placed[] =>
    diagnostics.map((said) => ({ said, ...placeOf(submission, side, said.path, said.line) }));
  const before = placed("base", base);
  const { gone, fresh } = unpaired(before, placed("head", run));
  const saidNothing = !passes(base) && base.diagnostics.length === 0;
  const stoppedEarly = saidNothing || gone.some(({ said }) => mayHideOthers(said, check));
  const isWrittenNow = ({ hunk, text = "" }: Placed): boolean => !!hunk && !removedTexts(submission).has(text);
  const seen = new Set<string>();
  return fresh
    .filter((each) => (!stoppedEarly || isWrittenNow(each)) && !repeatsOldGap(submission, each, before))
    .map(({ said }) => said)
    .filter((said) => !seen.has(JSON.stringify(said)) && seen.add(JSON.stringify(said)));
}

/** A check that the patch turns red has an error, even if it gave only warnings or none that could be read. */
function broughtTo(submission: Submission, check: Check): Diagnostic[] {
  const { origin, base, head } = check;
  const fresh = beyondBase(submission, check, head);
  const turnsRed = origin !== "assay" && base?.exitCode === 0 && passes(base) && !head.trouble && head.exitCode !== 0;
  if (!turnsRed || fresh.some(({ isWarning }) => !isWarning)) return fresh;
  if (fresh.length > 0) return fresh.map(({ isWarning, ...error }) => error);
  const message = `It passes on the base, and now ends with exit code ${head.exitCode}. ${head.output ?? ""}`.trim();
  return [{ path: null, message, kind: check.kind === "format" ? "style" : "bug" }];
}

/** What each check says at head and did not say on the base. */
export const newDiagnostics = derived((submission: Submission): NewDiagnostic[] =>
  (submission.evidence?.checks ?? []).flatMap((check) =>
    broughtTo(submission, check).map((each) => ({ ...each, check })),
  ),
);
