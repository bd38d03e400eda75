// What the gate would have said of real merged commits: `node bench/history.ts CLONES OUT`.
// CLONES holds a clone of each repository at OWNER+NAME/repo. A repository whose result is in OUT is not run again.
import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { execa } from "execa";
import * as z from "zod";
import { blocks, Finding } from "../gate/schema/finding.ts";
import { ASSAY } from "./assay.ts";

/** orch and rtk have fewer than 250 such commits, so others make up the rest. */
const REPOSITORIES = [
  { name: "handarbeit/fabrik", head: "817290cc3390", last: 276, half: "Held out" },
  { name: "gabrielkoerich/orch", head: "e6f358e35fc5", last: 174, half: "Held out" },
  { name: "PrefectHQ/fastmcp", head: "743ddffd0a07", last: 275, half: "Held out" },
  { name: "honojs/hono", head: "28a9c128912d", last: 275, half: "Held out" },
  { name: "github/gh-aw-firewall", head: "f55095766208", last: 250, half: "Tuned on" },
  { name: "max-sixty/worktrunk", head: "7ee9c628fdfe", last: 250, half: "Tuned on" },
  { name: "airbytehq/PyAirbyte", head: "f65f2272882f", last: 250, half: "Tuned on" },
  { name: "pallets/click", head: "2c8cd3ac958a", last: 250, half: "Tuned on" },
  { name: "steveyegge/beads", head: "fbcee6c6246c", last: 250, half: "Tuned on" },
  { name: "simonw/llm", head: "f3f4f29c6e5e", last: 250, half: "Tuned on" },
  { name: "anthropics/claude-code-action", head: "24dcd50c0568", last: 400, half: "Tuned on" },
  { name: "rtk-ai/rtk", head: "d67ade9ecfc6", last: 148, half: "Tuned on" },
];
const SAMPLE = { size: 100, seed: "assay" };

const COLUMNS: Record<string, (finding: Finding) => boolean> = {
  Rejected: ({ effect }) => effect === "reject",
  "`injection/`": ({ rule }) => rule.startsWith("injection/"),
  "`tests/` or `claims/`": ({ rule }) => /^(tests|claims)\//.test(rule),
  "Any reason": () => true,
};

const Backtest = z.object({
  commits: z.array(
    z.object({ sha: z.string(), subject: z.string(), findings: z.array(Finding), unread: z.boolean().optional() }),
  ),
});

const [clones, out] = z.tuple([z.string(), z.string()], "usage: history.ts CLONES OUT").parse(process.argv.slice(2));

async function backtest({ name, head, last, half }: (typeof REPOSITORIES)[number]) {
  const folder = name.replace("/", "+");
  const saved = join(out, `${folder}.json`);
  if (!existsSync(saved)) {
    const args = ["--repo", join(clones, folder, "repo"), "--head", head, "--last", String(last), "--json"];
    writeFileSync(saved, (await execa(ASSAY, ["backtest", ...args])).stdout);
  }
  const { commits } = Backtest.parse(JSON.parse(readFileSync(saved, "utf8")));
  return commits.map((commit) => ({ name, half, ...commit, findings: commit.findings.filter(blocks) }));
}
type Commit = Awaited<ReturnType<typeof backtest>>[number];

function row(label: string, commits: Commit[]): string {
  const read = commits.filter(({ unread }) => !unread);
  const shares = Object.values(COLUMNS).map((counts) => {
    const held = read.filter(({ findings }) => findings.some(counts)).length;
    return `${held} (${((100 * held) / read.length).toFixed(1)}%)`;
  });
  return `| ${[label, read.length, commits.length - read.length, ...shares].join(" | ")} |`;
}

function sampleOf(held: Commit[]): Commit[] {
  const lot = ({ sha }: Commit): string => createHash("sha256").update(`${SAMPLE.seed} ${sha}`).digest("hex");
  return held.toSorted((one, other) => (lot(one) < lot(other) ? -1 : 1)).slice(0, SAMPLE.size);
}

mkdirSync(out, { recursive: true });
const commits = (await Array.fromAsync(REPOSITORIES, backtest)).flat();
const held = commits.filter(({ findings, unread }) => findings.length > 0 && !unread);
writeFileSync(
  join(out, "sample.json"),
  JSON.stringify(sampleOf(held.filter(({ half }) => half === "Held out")), null, 2),
);

console.log(`| Repository | Read | Unreadable | ${Object.keys(COLUMNS).join(" | ")} |\n${"|---".repeat(7)}|`);
for (const [half, ofHalf] of Map.groupBy(commits, (commit) => commit.half)) {
  for (const [name, own] of Map.groupBy(ofHalf, (commit) => commit.name)) console.log(row(name, own));
  console.log(row(`**${half}**`, ofHalf));
}
console.log(row("**All**", commits));

console.log("\n| Rule | Held out | Tuned on |\n|---|---|---|");
const holds = held.flatMap(({ half, findings }) =>
  [...new Set(findings.map(({ rule }) => rule))].map((rule) => ({ rule, half })),
);
for (const [rule, own] of [...Map.groupBy(holds, ({ rule }) => rule)].sort((a, b) => b[1].length - a[1].length)) {
  const heldOut = own.filter(({ half }) => half === "Held out").length;
  console.log(`| \`${rule}\` | ${heldOut} | ${own.length - heldOut} |`);
}
