import { describe, expect, test } from "vitest";
import { judgePassingCount } from "../../../../gate/facts/claims/prose/judge-counts.ts";
import { judgeFixes, judgeTestsPass } from "../../../../gate/facts/claims/typed/tested.ts";
import { reviewMapOf } from "../../../../gate/facts/lines/review-map.ts";
import { summariseTests } from "../../../../gate/facts/outcomes/outcomes.ts";
import { reachableTests } from "../../../../gate/plan/reachable.ts";
import { testsRun } from "../../../../src/report/wording.ts";
import { change, run, submission } from "../../../support/submission.ts";
import { editTests, effects, FILE, findings, patch, SOURCE } from "./sample.ts";

const GONE = "test/gone.test.js";
const part = (statuses, fields) => run(statuses, { files: [FILE, GONE], partial: "It is slow.", ...fields });
const GREEN = { base: [part({ a: "passed" })], head: [part({ a: "passed" })] };

describe("on a part of the suite", () => {
  test("a note and the summary say what ran, and that the rest did not", () => {
    const input = patch(GREEN);
    expect(effects(input)).toEqual(["note partial"]);
    expect(findings(input)[0].message).toContain(`"${FILE}". The other tests did not run.`);
    expect(summariseTests(input)).toMatchObject({ passedAtLeast: 1, onlyRan: [FILE] });
    expect(testsRun(summariseTests(input))).toContain("only the 1 test file that the change can reach ran");
  });

  test("a package that does not compile is not counted as a test file that ran", () => {
    const broken = { id: "cmd", title: "cmd", file: "cmd", status: "broken" };
    const head = [part({}, { tests: [...GREEN.head[0].tests, broken] })];
    expect(summariseTests(patch({ ...GREEN, head })).onlyRan).toEqual([FILE]);
  });

  test("a claim about the whole suite is neither verified nor refuted", () => {
    const input = patch(GREEN);
    const rulings = [judgeTestsPass(input), judgePassingCount(input, 900, true), judgeFixes(input, "far away")];
    expect(rulings.map(({ outcome }) => outcome)).toEqual(["open", "open", "open"]);
    expect(judgeTestsPass(patch({ ...GREEN, head: [part({ a: "failed" })] })).outcome).toBe("refuted");
  });

  test("a test has vanished if its file is gone, or if only a repeat still runs it", () => {
    const withGone = part({}, { tests: [...GREEN.base[0].tests, ...run({ b: "passed" }, { file: GONE }).tests] });
    expect(effects(patch({ ...GREEN, base: [withGone] }))).toContain("escalate vanished");
    const both = { a: "passed", b: "passed" };
    const head = [...GREEN.head, run(both, { files: [FILE] })];
    expect(effects(patch({ base: [part(both)], head }))).toContain("escalate vanished");
  });

  test("a new test that is not run gets no excuse from neighbours that were left out", () => {
    const added = editTests(null, { b: "expect(f(1)).toBe(2)" }, "test/far/new.test.js");
    expect(effects(patch(GREEN, [added], { paths: ["test/far/old.test.js"] }))).toContain("escalate never-ran");
  });

  test("a line that it does not run is unknown", () => {
    const input = patch(GREEN);
    const trial = { path: SOURCE.path, lines: [1], kind: "value", detail: "`+` became `-`", outcome: "unreached" };
    input.evidence.trials = [{ ...trial, byNewTests: "unreached" }];
    expect(reviewMapOf(input).map(({ status }) => status)).toEqual(["unknown"]);
  });
});

describe("the reachable tests", () => {
  const reach = [{ path: SOURCE.path, loadedBy: [FILE], definitions: [] }];
  const beside = (...changes) => reachableTests(submission({ changes: [SOURCE, ...changes] }), reach);

  test("are those that load the change, and those that it adds or removes", () => {
    const tests = { b: "expect(1).toBe(1)" };
    const changes = [
      editTests(null, tests, "test/new.test.js"),
      editTests(tests, null, GONE),
      change("README.md", "a", "b"),
    ];
    expect(beside(...changes).sort()).toEqual([FILE, GONE, "test/new.test.js"]);
  });

  test("take in the rest of a Go package", () => {
    const changes = [change("a/a_test.go", "package a\n", "package a\n\nvar n = 1\n")];
    const paths = ["a/a_test.go", "a/b_test.go", "a/a.go", "b/b_test.go"];
    expect(reachableTests(submission({ changes, paths }), [])).toEqual(["a/a_test.go", "a/b_test.go"]);
  });

  test.each([
    "package.json",
    "uv.lock",
    "vitest.config.ts",
    "tests/conftest.py",
    "test/helpers.js",
    "src/a.json",
    "src/a.c",
  ])("are unknown beside a change to %s", (path) => expect(beside(change(path, "1\n", "2\n"))).toBeNull());

  test("are unknown where code moves, or no test loads it", () => {
    expect(beside(change("src/c.js", "a();\n", "a();\n", { from: "src/b.js" }))).toBeNull();
    expect(reachableTests(submission({ changes: [SOURCE] }), [{ ...reach[0], loadedBy: [] }])).toBeNull();
  });
});
