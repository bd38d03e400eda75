import { expect, onTestFinished, test, vi } from "vitest";
import { decide } from "../../gate/decide.ts";
import { Activities } from "../../sandbox/progress.ts";
import { printProgress } from "../../src/cli/print.ts";
import { gradeOf } from "../../src/github/pulls/grade-label.ts";
import { checkFor } from "../../src/report/check.ts";
import { commentFor } from "../../src/report/markdown.ts";
import { taskText } from "../../src/report/terminal.ts";
import { withLogApart } from "../../src/supervisor/failure-log.ts";
import { TOKEN } from "../gate/injection/hits.ts";
import { cli, SUM } from "../support/cli.ts";
import { decided, drafted, opened, stateAfter } from "../support/opening.ts";
import { sampleRepository } from "../support/repository.ts";
import { change, evidence, run, submission } from "../support/submission.ts";

const patch = (suite) => submission({ changes: [change("a.js", "f(1);\n", "f(2);\n")], evidence: evidence(suite) });
const gapsIn = (suite) => decide(patch(suite)).findings.filter(({ rule }) => rule === "tests/unchecked");
const held = (findings) => stateAfter(opened(), drafted(), { ...decided("ESCALATE", { findings }), log: "0" });
const NO_RUNNER = { runner: "unknown", trouble: { kind: "no-runner", error: "No runner.", remedy: "Name one." } };

test("what could not be checked has its own headline, section and label, and points at the log", () => {
  const state = held(gapsIn(NO_RUNNER));
  expect(taskText(state)).toMatch(/: could not check\n.*could not check\S* tests\/unchecked.*trail show t1 --log/s);
  expect(taskText(state)).toContain("The tests of the project could not be run: No runner.");
  expect(checkFor(state).title).toBe("ESCALATE: could not check");
  expect(gradeOf(state)).toBe("could not check");
  const comment = commentFor(state, "https://assay.example.invalid");
  expect(comment).toMatch(/\*\*Could not check\*\*.*full log\]\(https:\/\/assay.example.invalid\/tasks\/t1#log\)/s);
  expect(comment).not.toContain("Held for");
});

test("beside a fault, it does not take the headline", () => {
  const fault = { rule: "tests/skipped", effect: "escalate", message: "Skipped", settle: "", settledBy: "author" };
  const state = held([...gapsIn(NO_RUNNER), fault]);
  expect(commentFor(state)).toMatch(/a person must decide.*Could not check.*No runner.*Held for.*Skipped/s);
  expect(gradeOf(state)).toBe("no-logic");
});

test("a suite that is red for want of a server names the setting", () => {
  const red = run({ a: "failed", b: "failed" });
  red.tests[0].message = "expected 1";
  red.tests[1].message = "Error: connect ECONNREFUSED 127.0.0.1:6379";
  expect(gapsIn({ base: [red], head: [red] })[0]).toMatchObject({
    message: expect.stringContaining("ECONNREFUSED"),
    settle: expect.stringContaining("`redis` to `tests.services`"),
  });
});

test("an install's output is kept once, without secrets, and not in the submission", () => {
  const failed = run({}, { trouble: { kind: "install", error: "", remedy: "", log: `fetching with ${TOKEN}` } });
  const { submission: stored, log } = withLogApart(patch({ base: [failed], head: [failed, failed] }));
  expect(log.match(/fetching with \[secret/g)).toHaveLength(1);
  expect(JSON.stringify(stored)).not.toContain("fetching");
});

test("a crash in the middle of a long output is in the report, and all of it one command away", async () => {
  const crash = "FileNotFoundError: No such file or directory: data/app.log";
  const command = `seq 1 3000; echo '${crash}'; seq 3001 6000; exit 1`;
  const policy = JSON.stringify({ tests: { command, setup: "" }, checks: "off" });
  const [sample, assay] = [sampleRepository({ ...SUM.files, ".github/assay.yml": policy }), cli()];
  sample.branch("fix", SUM.fix);
  const { task, headline, findings } = await assay.json("check", "--repo", sample.path);
  const { message, settle } = findings.find(({ rule }) => rule === "tests/unchecked");
  expect([headline, settle]).toEqual(["could not check", expect.stringContaining("`tests.before`")]);
  expect(message.slice(0, 400)).toContain(crash);
  expect((await assay.json("trail", "show", task, "--log")).log).toMatch(/====\n1\n2\n.*\n6000$/s);
  const { stdout: page } = await assay.text("report", task, "--html");
  expect(page).toMatch(/class="verdict unchecked".*href="#log".*id="log".*\n1500\n/s);
});

test("a long step is never silent for long", () => {
  vi.useFakeTimers();
  const write = vi.spyOn(process.stderr, "write").mockReturnValue(true);
  onTestFinished(() => void [vi.useRealTimers(), write.mockRestore()]);
  const said = [];
  const running = new Activities((text) => said.push(text)).begin("the install");
  printProgress("Drafting a patch", 0);
  vi.advanceTimersByTime(25_000);
  running[Symbol.dispose]();
  vi.advanceTimersByTime(10_000);
  expect(said).toEqual(["Still running: the install (10 s)", "Still running: the install (20 s)"]);
  expect(write.mock.calls.join("")).toMatch(/14 s after: Drafting a patch.*28 s after/s);
});
