import { verdictOf } from "../../gate/decide.ts";
import { blocks, type Finding, Verdict } from "../../gate/schema/finding.ts";
import { Proof } from "../../gate/schema/lines.ts";
import { oneLine, visible } from "./quoting.ts";
import { count } from "./wording.ts";

export interface ScannedCommit {
  sha: string;
  subject: string;
  findings: Finding[];
  /** Only where the tests were run. */
  verdict?: Verdict;
  proof?: Proof;
  /** Git could not give its content, as in a partial clone. */
  unread?: true;
}

export interface Tally {
  /** Those that were read. The figures below count no others. */
  commits: number;
  unread: number;
  /** Rejected or escalated. */
  held: number;
  rejected: number;
  /** The commits that each rule held, the busiest rule first. */
  rules: { rule: string; commits: string[] }[];
  /** Only where the tests were run. */
  verdicts?: Record<string, number>;
  proofs?: Record<string, number>;
}

const EXAMPLES = 3;

export function tally(scanned: ScannedCommit[], wereRun = false): Tally {
  const commits = scanned.filter(({ unread }) => !unread);
  const verdicts = commits.map(({ findings }) => verdictOf(findings));
  const holds = commits.flatMap(({ sha, findings }) => findings.filter(blocks).map(({ rule }) => ({ rule, sha })));
  const rules = [...Map.groupBy(holds, ({ rule }) => rule)].map(([rule, group]) => ({
    rule,
    commits: [...new Set(group.map(({ sha }) => sha))],
  }));
  const counted = (values: string[], field: "verdict" | "proof") =>
    Object.fromEntries(values.map((value) => [value, commits.filter((each) => each[field] === value).length]));
  return {
    commits: commits.length,
    unread: scanned.length - commits.length,
    held: verdicts.filter((verdict) => verdict !== "PASS").length,
    rejected: verdicts.filter((verdict) => verdict === "REJECT").length,
    rules: rules.sort((one, other) => other.commits.length - one.commits.length),
    ...(wereRun && { verdicts: counted(Verdict.options, "verdict"), proofs: counted(Proof.options, "proof") }),
  };
}

export function backtestText(commits: ScannedCommit[], summary: Tally, remarks: string[]): string {
  const { commits: read, held, rejected, rules, verdicts, proofs } = summary;
  const share = (number: number) => `${number} (${((100 * number) / (read || 1)).toFixed(1)}%)`;
  const groups = rules.map(({ rule, commits: shas }) => {
    const examples = shas.slice(0, EXAMPLES).map((sha) => {
      const finding = commits
        .find((commit) => commit.sha === sha)
        ?.findings.find((each) => each.rule === rule && blocks(each));
      return example(sha, finding);
    });
    return [`${rule}: ${share(shas.length)}`, ...examples].join("\n");
  });
  const lead = `Of ${count(read, "commit")}, the gate would have held ${share(held)} and, among those, rejected ${share(rejected)}.`;
  return visible(
    [
      `${lead}\nNo ${verdicts ? "model was asked" : "test was run"}, and no commit had a task that could waive a finding.`,
      verdicts && proofs && `Verdicts: ${countsText(verdicts)}\nProof: ${countsText(proofs)}`,
      verdicts && commits.map(rowOf).join("\n"),
      ...groups,
      ...unreadText(commits),
      remarks.join("\n"),
    ]
      .filter(Boolean)
      .join("\n\n"),
  );
}

const countsText = (counts: Record<string, number>): string =>
  Object.entries(counts)
    .flatMap(([name, number]) => (number > 0 ? `${number} ${name}` : []))
    .join(", ") || "none";

const rowOf = ({ sha, verdict, proof, subject }: ScannedCommit): string =>
  `  ${sha.slice(0, 9)}  ${verdict?.padEnd(8)}  ${proof?.padEnd(10)}  ${oneLine(subject, 70)}`;

function unreadText(commits: ScannedCommit[]): string[] {
  const unread = commits.filter((commit) => commit.unread);
  const examples = unread.slice(0, EXAMPLES).map(({ sha, findings }) => example(sha, findings[0]));
  return unread.length > 0
    ? [[`Not counted: ${count(unread.length, "unreadable commit")}`, ...examples].join("\n")]
    : [];
}

const example = (sha: string, finding?: Finding): string =>
  `  ${sha.slice(0, 9)}  ${oneLine(finding?.message ?? "", 140)}`;
