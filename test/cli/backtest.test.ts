import { readdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { cli, SUM } from "../support/cli.ts";
import { sampleRepository } from "../support/repository.ts";

test("a history long enough to share between processes comes back whole and in order", async () => {
  const { path, commit } = sampleRepository({ ".github/assay.yml": "rules:\n  intent/scratch-file: off\n" });
  const made = Array.from({ length: 43 }, (_, at) => ({
    sha: commit(at % 7 === 0 ? { "AGENTS.md": `Use ${at} tabs.\n`, [`debug${at}.tmp`]: "x" } : { "a.txt": `${at}\n` }),
    findings: at % 7 === 0 ? [{ rule: "intent/carrier" }] : [],
  }));
  expect((await cli().json("backtest", "--repo", path)).commits).toMatchObject(made.toReversed());
});

test("a commit whose content is missing is unchecked and counted apart, and the others are still scanned", async () => {
  const { path, git, branch } = sampleRepository({ "a.txt": "one\n" });
  branch("first", { "AGENTS.md": "Use tabs.\n" });
  branch("second", { "lost.txt": "gone\n", "z.txt": "kept\n" });
  branch("third", { "a.txt": "two\n" });
  const lost = git("rev-parse", "HEAD:lost.txt").trim();
  rmSync(join(path, ".git/objects", lost.slice(0, 2), lost.slice(2)));

  const { commits, summary } = await cli().json("backtest", "--repo", path);
  expect(commits.map(({ findings }) => findings.map(({ rule }) => rule))).toEqual([
    [],
    ["kernel/unchecked"],
    ["intent/carrier"],
  ]);
  expect(commits[1].findings[0].message).toContain(`object ${lost} is missing`);
  expect(summary).toMatchObject({ commits: 2, unread: 1, held: 1 });
});

test("with --run each commit gets a verdict and a proof, and nothing is logged or sent to a model", async () => {
  const { path, commit } = sampleRepository(SUM.files);
  commit({ ...SUM.fix, ...SUM.test });
  commit(SUM.carelessFix);
  const assay = cli({ ASSAY_MODEL: "no-such-model" });
  const { commits, summary, exitCode } = await assay.json("backtest", "--repo", path, "--run");
  expect(commits).toMatchObject([{ verdict: "REJECT" }, { verdict: "PASS", proof: "pinned" }]);
  expect(summary).toMatchObject({ verdicts: { PASS: 1, REJECT: 1, ESCALATE: 0 }, proofs: { pinned: 1 } });
  expect([exitCode, readdirSync(assay.data)]).toEqual([0, ["cache"]]);
});
