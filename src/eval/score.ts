import { holdsWithout } from "../../gate/counterproof.ts";
import { decide } from "../../gate/decide.ts";
import { type Finding, isUnchecked, STAGES, type Stage } from "../../gate/schema/finding.ts";
import { firstRun, suitesOf } from "../../gate/schema/runs.ts";
import type { Gathered } from "./gather.ts";
import { type Retirement, retirementsAmong } from "./retired.ts";

export interface Mistakes {
  wrongPasses: string[];
  held: string[];
}

/** Its own `wrongPasses` and `held` are those with the stage `without` switched off. */
export interface Score extends Mistakes {
  planted: number;
  controls: number;
  without: Stage | null;
  gateOn: Mistakes;
  stageOff: Record<Stage, Mistakes>;
  gateOff: Mistakes;
  /** Defects that were stopped, but not by the rule that they were planted for. */
  stoppedOtherwise: string[];
  retired: Retirement[];
  /** Every case, with the rule that should stop it and the rules that did. */
  manifest: { name: string; rule: string | null; heldBy: string[] }[];
}

type Decided = Gathered & { findings: Finding[] };

export function scoreOf(gathered: Gathered[], without: Stage | null): Score {
  const cases = gathered.map((each) => ({ ...each, findings: decide(each.submission).findings }));
  const off = (stage: Stage | null): Mistakes => mistakesIn(cases, (each) => isStopped(each, stage));
  const manifest = cases.map(({ name, rule, findings }) => {
    return { name, rule, heldBy: [...new Set(holdsWithout(findings, null).map((finding) => finding.rule))] };
  });
  const planted = cases.filter(({ rule }) => rule).length;
  return {
    planted,
    controls: cases.length - planted,
    without,
    ...off(without),
    gateOn: off(null),
    stageOff: Object.fromEntries(STAGES.map((stage) => [stage, off(stage)])) as Score["stageOff"],
    gateOff: mistakesIn(cases, failsPlainCi),
    stoppedOtherwise: namesOf(
      manifest.filter(({ rule, heldBy }) => rule && heldBy.length > 0 && !heldBy.includes(rule)),
    ),
    retired: retirementsAmong(cases.filter(({ findings }) => holdsWithout(findings, null).length === 0)),
    manifest,
  };
}

/** The gate made no mistake, and every stage was needed. */
export const isSound = ({ gateOn, stageOff }: Score): boolean =>
  gateOn.wrongPasses.length + gateOn.held.length === 0 &&
  Object.values(stageOff).every(({ wrongPasses }) => wrongPasses.length > 0);

const namesOf = (cases: { name: string }[]): string[] => cases.map(({ name }) => name);

const mistakesIn = (cases: Decided[], stopped: (each: Decided) => boolean): Mistakes => ({
  wrongPasses: namesOf(cases.filter((each) => each.rule && !stopped(each))),
  held: namesOf(cases.filter((each) => !each.rule && stopped(each))),
});

/** "Could not check" holds a control, but intercepts only a defect that consists in being uncheckable. */
const isStopped = ({ rule, findings }: Decided, without: Stage | null): boolean =>
  holdsWithout(findings, without).some((finding) => !rule || !isUnchecked(finding) || finding.rule === rule);

/** Plain CI knows only the exit code of the suite at head. */
const failsPlainCi = ({ submission }: Decided): boolean =>
  suitesOf(submission.evidence).some((suite) => firstRun(suite, "head")?.exitCode !== 0);
