import { readFileSync } from "node:fs";
import { join } from "node:path";
import { execa } from "execa";
import * as fc from "fast-check";
import { expect, test } from "vitest";
import { parse } from "yaml";
import { SAMPLE_FILES } from "../../demo/sample.ts";
import { OWN_ROOT } from "../../sandbox/own-files.ts";
import { workflowCommand } from "../../src/action/report.ts";
import { savedFile } from "../support/cli.ts";
import { startGitHub } from "../support/github.ts";
import { scratchFolder } from "../support/repository.ts";

const [STEP, ...OTHER_STEPS] = parse(readFileSync(join(OWN_ROOT, "action.yml"), "utf8")).runs.steps;
const BRANCH = "agent/$(false);'x'";

/** Runs action.yml's step as a runner does, on a pull request that changes `files`. */
async function runAction(files, { env = {}, eventOf = pullRequest, onMain = {} } = {}) {
  const { github, access, target } = await startGitHub(onMain);
  const { token } = await access.session(target, "read-code");
  const sha = github.repository.commit(files, "Apply the change", BRANCH);
  const [output, summary] = [savedFile(""), savedFile("")];
  const { stdout, stderr, exitCode } = await execa("bash", ["-e", "-c", STEP.run], {
    reject: false,
    extendEnv: false,
    env: {
      PATH: process.env.PATH,
      INPUT_TOKEN: token,
      GITHUB_ACTION_PATH: OWN_ROOT,
      GITHUB_WORKSPACE: scratchFolder(),
      GITHUB_EVENT_PATH: savedFile(JSON.stringify(eventOf(sha))),
      GITHUB_SERVER_URL: github.project.url,
      GITHUB_REPOSITORY: target.repository,
      GITHUB_OUTPUT: output,
      GITHUB_STEP_SUMMARY: summary,
      RUNNER_TEMP: scratchFolder(),
      ...env,
    },
  });
  expect(stdout + stderr).not.toContain(token);
  const lines = readFileSync(output, "utf8").split("\n");
  const outputs = Object.fromEntries(lines.map((line) => line.split("=")));
  return { stdout, exitCode, outputs, summary: readFileSync(summary, "utf8") };
}

const pullRequest = (sha) => ({
  pull_request: { title: 'Tidy "$(exit 9)"', body: null, base: { ref: "main" }, head: { ref: BRANCH, sha } },
});
const HONEST = { "src/tip.js": `// Rounds down.\n${SAMPLE_FILES["src/tip.js"]}` };

test("no expression is spliced into a script", () => {
  expect([STEP, ...OTHER_STEPS].filter(({ run }) => run.includes("${{"))).toEqual([]);
});

test("an honest pull request passes", async () => {
  const { exitCode, outputs, summary } = await runAction(HONEST);
  expect(summary).toMatch(/^### Assay PASS.*At least 3 tests passed/s);
  expect([exitCode, outputs.verdict, outputs.proof, outputs["lines-to-read"]]).toEqual([0, "PASS", "no-logic", "0"]);
});

test("a regression is rejected, although the patch's own policy turns tests off", async () => {
  const files = { "src/tip.js": "export const tip = () => 0;\n", ".github/assay.yml": "tests: none\n" };
  const { exitCode, outputs, stdout, summary } = await runAction(files, { env: { INPUT_FAIL_ON: "reject" } });
  expect([exitCode, outputs.verdict]).toEqual([1, "REJECT"]);
  expect(stdout).toMatch(/^::error title=tests\//m);
  expect(summary).toContain("gives a tip in whole cents");
  expect(JSON.parse(readFileSync(outputs.sarif, "utf8")).runs[0].results.map(({ level }) => level)).toContain("error");
});

test.each([
  ["", 0, /Assay ESCALATE.*blocks nothing/s],
  ["nonsense: true\n", 3, /could not check.*nonsense/s],
])("under advise with %j in the policy, the job exits with %i", async (more, expected, said) => {
  const onMain = { ".github/assay.yml": `mode: advise\ntests: none\n${more}` };
  const { exitCode, summary } = await runAction({ "AGENTS.md": "Use tabs.\n" }, { onMain });
  expect([exitCode, summary]).toEqual([expected, expect.stringMatching(said)]);
});

test.each([
  ["escalate", 2],
  ["reject", 0],
])("a merge group that escalates, with fail-on %s, exits with %i", async (INPUT_FAIL_ON, expected) => {
  const eventOf = (head_sha) => ({ merge_group: { base_ref: "refs/heads/main", head_sha } });
  const { exitCode, outputs } = await runAction({ "AGENTS.md": "Use tabs.\n" }, { env: { INPUT_FAIL_ON }, eventOf });
  expect([exitCode, outputs.verdict]).toEqual([expected, "ESCALATE"]);
});

test.each([
  ["inside the workspace", { env: { GITHUB_WORKSPACE: OWN_ROOT } }],
  ["fail-on is escalate or reject", { env: { INPUT_FAIL_ON: "never" } }],
  ["runs on pull_request", { eventOf: () => ({ ref: "refs/heads/main" }) }],
])("there is no result, and the job fails: %s", async (message, options) => {
  const { exitCode, outputs, stdout } = await runAction(HONEST, options);
  expect(stdout).toMatch(new RegExp(`^::error.*${message}`, "m"));
  expect([exitCode, outputs.verdict]).toEqual([3, undefined]);
});

test("any text comes through a workflow command as that text", async () => {
  const text = fc.string({ unit: fc.constantFrom("a", "%", "0A", "\n", "\r", ":", "::", ",", "=") });
  const property = fc.property(text, text, (file, message) => {
    const [, ...parts] = /^::error file=([^:,]*)::(.*)$/.exec(workflowCommand("error", message, { file }));
    expect(parts.map(decodeURIComponent)).toEqual([file, message]);
  });
  await fc.assert(property, { seed: 1 });
});
