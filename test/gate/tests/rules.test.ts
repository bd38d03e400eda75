import { describe, expect, test } from "vitest";
import { change, evidence, run, submission, task } from "../../support/submission.ts";
import { editTests, effects, FILE, findings, patch, SOURCE, testFile } from "./runs/sample.ts";

const OLD = { a: "assert.equal(f(1), 1)", b: "assert.equal(g(2), 4)" };
const GREEN = { a: "passed", b: "passed" };
const addsTest = editTests(OLD, { ...OLD, c: "assert.equal(f(7), 8)" });
const withNew = (head, onBase, fields) =>
  patch(
    {
      base: [run(GREEN)],
      head: head.map((c) => run({ ...GREEN, c })),
      headTestsOnBase: [run({ ...GREEN, c: onBase })],
    },
    [addsTest],
    fields,
  );
const trouble = { kind: "timeout", error: "Stopped after 5 minutes.", remedy: "Raise tests.timeout." };
const fix = { task: task("f is wrong for 7") };

describe("old tests", () => {
  test.each([
    [["passed"], ["passed"], []],
    [["passed", "passed"], ["failed", "failed"], ["reject regression"]],
    [["failed"], ["failed"], ["note already-failing"]],
    [["passed", "failed"], ["failed", "failed"], ["note flaky"]],
    [["passed"], ["failed", "passed"], ["note flaky"]],
    [["passed"], ["skipped"], ["escalate newly-skipped"]],
    [["failed"], ["skipped"], ["escalate newly-skipped"]],
    [["skipped"], ["skipped"], []],
  ])("%j on base and %j at head give %j", (base, head, expected) => {
    const runs = (statuses) => statuses.map((b) => run({ a: "passed", b }));
    expect(effects(patch({ base: runs(base), head: runs(head) }))).toEqual(expected);
  });

  test("a file that stops loading is one regression", () => {
    const broken = { id: FILE, title: FILE, file: FILE, status: "broken", message: "SyntaxError" };
    const found = findings(patch({ base: [run(GREEN)], head: [run({}, { tests: [broken], exitCode: 1 })] }));
    expect(found).toMatchObject([{ rule: "tests/regression", message: expect.stringContaining('"a", "b"') }]);
  });

  test("a cached failure that does not happen again excuses nothing", () => {
    const red = { a: "passed", b: "failed" };
    const input = patch({ base: [run(red, { cached: true }), run(GREEN)], head: [run(red)] });
    expect(effects(input)).toContain("escalate unchecked");
  });
});

describe("tests that leave", () => {
  const leaving = (after, head, fields) =>
    patch(
      { base: [run(GREEN)], head: [run(head)], baseTestsOnHead: [run(GREEN)], headTestsOnBase: [run(head)] },
      after,
      fields,
    );

  test("a deleted test is named, unless the task allows it", () => {
    const after = [editTests(OLD, { a: OLD.a })];
    expect(findings(leaving(after, { a: "passed" }))).toMatchObject([
      { rule: "tests/vanished", span: { side: "base" } },
    ]);
    expect(effects(leaving(after, { a: "passed" }, { task: task("Drop g\nAllow: b") }))).toEqual(["note vanished"]);
  });

  test("a renamed test has not vanished, unless it checks something else", () => {
    const head = { a: "passed", doubles: "passed" };
    expect(effects(leaving([editTests(OLD, { a: OLD.a, doubles: OLD.b })], head))).toEqual([]);
    expect(effects(leaving([editTests(OLD, { a: OLD.a, doubles: "assert.ok(h())" })], head))).toEqual([
      "escalate vanished",
    ]);
  });

  test("a test moved to where the runner does not look has vanished", () => {
    const after = [editTests(OLD, { a: OLD.a }), editTests(null, { b: OLD.b }, "test/unseen.js")];
    expect(effects(leaving(after, { a: "passed" }))).toEqual(["escalate vanished"]);
  });

  test("a red test in a renamed file is still already red", () => {
    const moved = change("test/b.test.js", testFile(OLD), testFile(OLD), { from: FILE });
    const red = { a: "passed", b: "failed" };
    const input = patch({ base: [run(red)], head: [run(red, { file: moved.path })] }, [moved]);
    expect(effects(input)).toEqual(["note already-failing"]);
  });
});

describe("new tests", () => {
  test.each([
    [["passed", "passed"], "failed", []],
    [["passed"], "broken", ["note weak-evidence"]],
    [["failed", "failed"], "failed", ["reject failing"]],
    [["passed", "failed", "passed"], "passed", ["escalate flaky-new", "escalate unproven-fix"]],
    [["passed"], "passed", ["escalate unproven-fix"]],
    [["skipped"], "skipped", ["escalate unproven-fix"]],
  ])("for a fix, %j at head and %s on base give %j", (head, onBase, expected) => {
    expect(effects(withNew(head, onBase, fix))).toEqual(expected);
  });

  test("a refactor's new test may pass on base", () => {
    expect(effects(withNew(["passed"], "passed", { task: task("Refactor f") }))).toEqual([]);
  });

  test("a fix that changes no source is held", () => {
    const runs = evidence({ base: [run(GREEN)], head: [run({ ...GREEN, c: "passed" })] });
    expect(effects(submission({ changes: [addsTest], evidence: runs, ...fix }))).toEqual(["escalate unproven-fix"]);
  });

  test("a fix with no test is held only when the task asks for one", () => {
    const suite = { base: [run(GREEN)], head: [run(GREEN)] };
    expect(effects(patch(suite, [], fix))).toEqual(["note unproven-fix"]);
    const asks = { task: task("f is wrong\nPlease add a regression test.") };
    expect(effects(patch(suite, [], asks))).toEqual(["escalate unproven-fix"]);
  });

  test("one that runs only when a repeat names its file is held", () => {
    const named = run({ ...GREEN, c: "passed" });
    const suite = { base: [run(GREEN)], head: [run(GREEN), named, named], headTestsOnBase: [named] };
    expect(effects(patch(suite, [addsTest]))).toContain("escalate never-ran");
  });

  test("one that the runner ignores is held, and one for another platform is noted", () => {
    const suite = { base: [run(GREEN)], head: [run(GREEN)], headTestsOnBase: [run(GREEN)] };
    const tests = testFile({ c: "assert.equal(f(7), 8)" });
    expect(effects(patch(suite, [change("test/c.js", null, tests)]))).toEqual(["escalate never-ran"]);
    const conditional = `if (process.platform === "win32") {\n${tests}}\n`;
    expect(effects(patch(suite, [change("test/c.test.js", null, conditional)]))).toEqual(["note never-ran"]);
  });

  test("one that fails for want of a network is not rejected", () => {
    const input = withNew(["failed"], "failed");
    input.evidence.suites[0].head[0].tests[2].message = "getaddrinfo EAI_AGAIN example.invalid";
    expect(effects(input)).toEqual(["escalate unchecked"]);
  });
});

describe("reports that cannot be believed", () => {
  const red = { a: "passed", b: "failed" };
  test.each([
    ["a canary that passes", { canary: "reported-passing" }],
    ["a canary that is lost", { canary: "not-reported" }],
    ["a failed command with no failed test", { head: [run(GREEN, { exitCode: 2 })] }],
    ["a clean exit with a failed test", { base: [run(red)], head: [run(red, { exitCode: 0 })] }],
    ["a repeat that loses a test", { head: [run(GREEN), run({ a: "passed" }, { files: [FILE] })] }],
  ])("%s", (_, suite) => {
    expect(effects(patch({ base: [run(GREEN)], head: [run(GREEN)], ...suite }))).toContain("escalate doubtful-report");
  });

  test("a command that fails on both sides is judged test by test", () => {
    const linted = [run(GREEN, { exitCode: 1 })];
    expect(effects(patch({ base: linted, head: linted }))).toEqual([]);
  });
});

describe("what could not be checked never passes and never rejects", () => {
  const stopped = run({}, { trouble, exitCode: null });
  const mostlyRed = { a: "failed", b: "failed", c: "passed" };
  test.each([
    ["no evidence", submission({ changes: [SOURCE] })],
    ["no sandbox", submission({ changes: [SOURCE], evidence: evidence({}, { suites: [], trouble }) })],
    ["no suite", submission({ changes: [SOURCE], evidence: evidence({}, { suites: [], uncovered: [SOURCE.path] }) })],
    ["a failed install", patch({ trouble })],
    ["a head that hangs", patch({ base: [run(GREEN)], head: [stopped] })],
    ["a repeat that hangs", patch({ base: [run(GREEN)], head: [run(GREEN), stopped] })],
    ["a base that hangs", patch({ base: [stopped], head: [run({ a: "passed", b: "failed" })] })],
    ["zero tests", patch({ base: [run({})], head: [run({})] })],
    ["a mostly red suite", patch({ base: [run(mostlyRed)], head: [run({ ...mostlyRed, d: "failed" })] })],
    ["a missing cross-run", patch({ base: [run(GREEN)], head: [run({ ...GREEN, c: "passed" })] }, [addsTest])],
  ])("%s", (_, input) => {
    expect(new Set(effects(input).filter((each) => !each.startsWith("note")))).toEqual(new Set(["escalate unchecked"]));
  });

  test("the real error and its remedy are shown", () => {
    expect(findings(patch({ base: [run(GREEN)], head: [stopped] }))).toMatchObject([
      { message: expect.stringContaining(trouble.error), settle: trouble.remedy },
    ]);
  });

  test("paths that the policy exempts need no suite", () => {
    const exempt = evidence({}, { suites: [], exempt: [SOURCE.path] });
    expect(effects(submission({ changes: [SOURCE], evidence: exempt }))).toEqual([]);
  });
});
