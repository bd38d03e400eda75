import { derived } from "../derived.ts";
import { beyondBase, type NewDiagnostic, newDiagnostics } from "../facts/new-diagnostics.ts";
import { listed } from "../facts/quotes.ts";
import { isSetAside, roleOf } from "../facts/roles.ts";
import { fileAt } from "../patch/files.ts";
import { placeOf } from "../patch/places.ts";
import { ruleSetting } from "../policy/settings.ts";
import type { Hit } from "../rule.ts";
import { type Check, type Diagnostic, passes } from "../schema/checks.ts";
import type { Effect } from "../schema/finding.ts";
import type { Submission } from "../schema/submission.ts";
import { nameOf } from "./wording.ts";

type RuleId = "checks/new-error" | "checks/syntax" | "checks/unresolved";

interface Fault extends NewDiagnostic {
  rule: RuleId;
  effect: Effect;
  /** The files whose change keeps the check from reporting it. */
  hiddenBy?: string[];
}

const EFFECTS: Effect[] = ["reject", "escalate", "note"];
const TEMPLATE = /(^|[/._-])templates?[/._-]|\{\{/i;

function judged(submission: Submission, found: NewDiagnostic): Fault {
  const { check, kind, path, isWarning } = found;
  const isFloor = check.origin === "assay";
  const rule =
    kind === "syntax" || (isFloor && kind === "unresolved") ? (`checks/${kind}` as const) : "checks/new-error";
  const wasGreen = !!check.base && passes(check.base);
  const as = (effect: Effect): Fault => ({ ...found, rule, effect });
  if (isWarning) return as("note");
  if (wasGreen && ["ci", "policy"].includes(check.origin)) return { ...as("reject"), rule: "checks/new-error" };
  // A test's sample may be broken on purpose.
  if (kind === "style" || (path && roleOf(fileAt(submission, path)) === "fixture")) return as("note");
  // So may a new file among examples or templates, which nothing shows to be meant as code.
  const isInDoubt = !!path && !submission.paths.includes(path) && (isSetAside(path) || TEMPLATE.test(path));
  return as(kind === "syntax" && isFloor && !isInDoubt ? "reject" : "escalate");
}

/** The errors that the patch brings, and that its own change to a tool's settings keeps quiet. */
function hiddenIn(submission: Submission, check: Check): Fault[] {
  const run = check.withBaseSettings;
  if (!run || check.head.trouble) return [];
  const keyOf = ({ path, line, code }: Diagnostic): string => JSON.stringify([path, line, code]);
  const shown = new Set(check.head.diagnostics.filter(({ isWarning }) => !isWarning).map(keyOf));
  return beyondBase(submission, check, run)
    .filter((each) => each.path && !run.paths.includes(each.path) && !each.isWarning && !shown.has(keyOf(each)))
    .map((each) => judged(submission, { ...each, check }))
    .map((fault) => ({
      ...fault,
      rule: "checks/new-error",
      effect: fault.effect === "note" || fault.kind === "style" ? "note" : "escalate",
      hiddenBy: run.paths,
    }));
}

/** Where several tools report one place, the one with the strongest effect speaks for them. */
const faultsOf = derived((submission: Submission): Fault[] => {
  const all = [
    ...newDiagnostics(submission).map((each) => judged(submission, each)),
    ...(submission.evidence?.checks ?? []).flatMap((check) => hiddenIn(submission, check)),
  ];
  const rankOf = ({ rule, effect, path }: Fault): number =>
    ["off", "note"].includes(ruleSetting(submission.policy, rule, path ?? undefined) ?? "")
      ? EFFECTS.length
      : EFFECTS.indexOf(effect);
  // Parsers differ on where a file goes wrong, and on how many errors follow from it.
  const placeKey = ({ check, path, line, kind }: Fault): string =>
    JSON.stringify(kind === "syntax" ? [path] : [path ?? check.command, line, kind === "style"]);
  return [...Map.groupBy(all, placeKey).values()].flatMap((group) => {
    const [first] = group.toSorted((one, other) => rankOf(one) - rankOf(other));
    return group.filter((each) => each === first || (each.kind !== "syntax" && each.check === first?.check));
  });
});

export function hitsOf(submission: Submission, id: RuleId): Hit[] {
  return faultsOf(submission)
    .filter(({ rule }) => rule === id)
    .map(({ check, path, line, code, message, effect, hiddenBy }) => {
      const said = `${nameOf(check)}: ${message}${code && !message.includes(code) ? ` (${code})` : ""}`;
      const quote = placeOf(submission, "head", path, line).text;
      return {
        message: hiddenBy ? `The change to ${listed(hiddenBy)} hides a new error. ${said}` : said,
        effect,
        subjects: [...(path ? [path] : []), ...(hiddenBy ?? []), check.name],
        ...(hiddenBy && {
          settle: "Mend the error and put the setting back, or have a maintainer approve the setting.",
        }),
        ...(path && { span: { path, ...(line && { line }), ...(quote && { quote }) } }),
      };
    });
}
