import { mkdirSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import { policyHints } from "../../src/local/policy-hints.ts";
import { withRepository } from "../../src/local/with-repository.ts";
import { cli, savedFile } from "../support/cli.ts";
import { sampleRepository } from "../support/repository.ts";

const POLICY = ".github/assay.yml";
const rulesOf = ({ findings }) => findings.map(({ rule }) => rule);

function save(root, files) {
  for (const [path, text] of Object.entries(files)) {
    mkdirSync(dirname(join(root, path)), { recursive: true });
    writeFileSync(join(root, path), text);
  }
}

test("a tried policy is no part of the patch, and outlives its file in a retry and a replay", async () => {
  const { path } = sampleRepository({ "a.js": "export const a = 1;\n", [POLICY]: "lines: off\n" });
  save(path, { "a.js": "export const a = 2;\n", "AGENTS.md": "Use tabs.\n", [POLICY]: "tests: none\nmode: advise\n" });
  const assay = cli();
  const tried = join(path, POLICY);
  const checked = await assay.json("check", "--repo", path, "--policy", tried);
  expect(checked).toMatchObject({ exitCode: 2, policy: { tried }, head: { uncommitted: 2 } });
  expect(rulesOf(checked)).toEqual(["intent/carrier"]);

  rmSync(tried);
  const retried = await assay.text("resolve", checked.task, "retry");
  expect(retried.stdout).toContain(`Used the policy in ${tried}`);
  expect(retried.stdout).not.toContain("tests/unchecked");
  expect(await assay.json("trail", "replay", checked.task)).toMatchObject({ matches: true, decisions: [{}, {}] });
});

test("backtest tries a policy, and a broken one is refused by its own name", async () => {
  const { path, commit } = sampleRepository({ "a.txt": "one\n" });
  commit({ "AGENTS.md": "Use tabs.\n" });
  const backtest = (text) => cli().json("backtest", "--repo", path, "--policy", savedFile(text, "new.yml"));
  expect((await backtest("rules:\n  intent/carrier: off\n")).summary).toMatchObject({ commits: 1, held: 0 });
  expect((await backtest("\nmode: advice\n")).error).toMatch(/new\.yml, line 2: mode/);
});

test.each([
  [{}, {}, { [POLICY]: "tests: none\n" }, /^\.github\/assay\.yml is not in force: .* from main.*--policy/],
  [{ [POLICY]: "lines: off\n" }, {}, { [POLICY]: "tests: none\n" }, /^The edits to/],
  [{}, { [POLICY]: "tests: none\n" }, {}, /^The patch's .* Get it into main/],
  [{ "assay.yml": "tests: none\n" }, {}, {}, /^assay\.yml is not in force: Assay reads only/],
  [{}, {}, { ".assay.yml": "tests: none\n" }, /^\.assay\.yml is not/],
  [{ ".github/workflows/assay.yml": "tests: none\n" }, {}, {}, /^\.github\/workflows\/assay\.yml is not/],
  [{ ".github/workflows/assay.yml": "on: push\njobs: {}\n" }, {}, {}, /^$/],
  [{ [POLICY]: "lines: off\n" }, {}, { [POLICY]: "lines: off\r\n" }, /^$/],
])("with %j on main, %j on the branch and %j on disk, the hint is %s", async (onMain, onBranch, onDisk, hint) => {
  const { path, git, branch } = sampleRepository({ "a.txt": "one\n", ...onMain });
  const [start, end] = [git("rev-parse", "HEAD"), branch("patch", { "a.txt": "two\n", ...onBranch })];
  save(path, onDisk);
  const search = { base: { name: "main", commit: start }, patch: { start, end } };
  expect((await withRepository(path, (local, store) => policyHints(local, store, search))).join("\n")).toMatch(hint);
});
