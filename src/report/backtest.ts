import { verdictOf } from "../../gate/decide.ts";
import { blocks, type Finding } from "../../gate/schema/finding.ts";
import { count } from "./outcome.ts";
import { oneLine, visible } from "./quoting.ts";

export interface ScannedCommit {
  sha: string;
  subject: string;
  findings: Finding[];
}

export interface Tally {
  commits: number;
  /** Rejected or escalated. */
  held: number;
  rejected: number;
  /** The commits that each rule held, the busiest rule first. */
  rules: { rule: string; commits: string[] }[];
}

const EXAMPLES = 3;

export function tally(commits: ScannedCommit[]): Tally {
  const verdicts = commits.map(({ findings }) => verdictOf(findings));
  const holds = commits.flatMap(({ sha, findings }) => findings.filter(blocks).map(({ rule }) => ({ rule, sha })));
  const rules = [...Map.groupBy(holds, ({ rule }) => rule)].map(([rule, group]) => ({
    rule,
    commits: [...new Set(group.map(({ sha }) => sha))],
  }));
  return {
    commits: commits.length,
    held: verdicts.filter((verdict) => verdict !== "PASS").length,
    rejected: verdicts.filter((verdict) => verdict === "REJECT").length,
    rules: rules.sort((one, other) => other.commits.length - one.commits.length),
  };
}

export function backtestText(commits: ScannedCommit[]): string {
  const { held, rejected, rules } = tally(commits);
  const share = (number: number) => `${number} (${((100 * number) / (commits.length || 1)).toFixed(1)}%)`;
  const groups = rules.map(({ rule, commits: shas }) => {
    const examples = shas.slice(0, EXAMPLES).map((sha) => {
      const finding = commits
        .find((commit) => commit.sha === sha)
        ?.findings.find((each) => each.rule === rule && blocks(each));
      return `  ${sha.slice(0, 9)}  ${oneLine(finding?.message ?? "", 140)}`;
    });
    return [`${rule}: ${share(shas.length)}`, ...examples].join("\n");
  });
  const lead = `Of ${count(commits.length, "commit")}, the gate would have held ${share(held)} and, among those, rejected ${share(rejected)}.`;
  return visible(
    [`${lead}\nNo test was run, and no commit had a task that could waive a finding.`, ...groups].join("\n\n"),
  );
}
