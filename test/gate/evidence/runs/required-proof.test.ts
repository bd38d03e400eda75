import { expect, test } from "vitest";
import { decide } from "../../../../gate/decide.ts";
import { breakagesOf } from "../../../../gate/facts/lines/breakages.ts";
import { Policy } from "../../../../gate/schema/policy.ts";
import { change, evidence, run, submission } from "../../../support/submission.ts";

const code = (value) => `export const f = (n) => n * ${value};\n`;
const TESTS = change("test/a.test.js", null, 'test("fresh", () => assert.equal(f(1), 3));\n');
const LOGIC = change("src/a.js", code(2), code(3));

/** `outcomes` says, by path, what became of each breakage. */
function holds(policy, { changes = [LOGIC], onBase = "failed", outcomes = {}, fields = {} } = {}) {
  const head = [run({ old: "passed", fresh: "passed" })];
  const runs = { base: [run({ old: "passed" })], head, headTestsOnBase: [run({ old: "passed", fresh: onBase })] };
  const patch = { changes: [...changes, TESTS], policy: Policy.parse(policy) };
  const trials = breakagesOf(submission(patch)).map(({ path, lines, kind, detail }) => {
    const outcome = outcomes[path] ?? "noticed";
    return { path, lines, kind, detail, outcome, byNewTests: outcome, because: "fresh" };
  });
  const { findings } = decide(submission({ ...patch, evidence: evidence(runs, { trials, ...fields }) }));
  return findings
    .filter(({ rule }) => rule === "tests/required-proof")
    .map(({ span, settle }) => `${span.path} ${settle.startsWith("Add tests") ? "author" : "not the author"}`);
}

const [FIX_TEST, PINNED] = [{ require: "fix-test" }, { require: "pinned" }];
const became = (outcome) => ({ outcomes: { "src/a.js": outcome } });
const AUTHOR = ["src/a.js author"];

test.each([
  ["nothing is required by default", {}, { onBase: "passed" }, []],
  ["a test that fails first is a fix test", FIX_TEST, became("unnoticed"), []],
  ["one that passes on base is not", FIX_TEST, { onBase: "passed" }, AUTHOR],
  ["switching lines off excuses nothing", { ...PINNED, lines: "off" }, { onBase: "passed" }, AUTHOR],
  [
    "a comment is no logic",
    PINNED,
    { onBase: "passed", changes: [change("src/a.js", code(2), `// f\n${code(2)}`)] },
    [],
  ],
  [
    "any language has logic",
    FIX_TEST,
    { onBase: "passed", changes: [change("a.rb", "p 1\n", "p 2\n")] },
    ["a.rb author"],
  ],
  ["runs that are missing blame nobody", FIX_TEST, { fields: { suites: [] } }, ["src/a.js not the author"]],
  ["a path with no tests owes none", FIX_TEST, { onBase: "passed", fields: { exempt: ["src/a.js"] } }, []],
  ["pinned lines pass", PINNED, {}, []],
  ["a loose line is held", PINNED, became("unnoticed"), AUTHOR],
  ["an unrun line is held", PINNED, became("unreached"), AUTHOR],
  ["an unknown line blames nobody", PINNED, became("untried"), ["src/a.js not the author"]],
  ["a path can be let off", { ...PINNED, paths: [{ match: "src", require: "none" }] }, became("unnoticed"), []],
])("%s", (_, policy, situation, expected) => {
  expect(holds(policy, situation)).toEqual(expected);
});

test("a fix test of another folder is no proof of the one that needs it", () => {
  const changes = [LOGIC, change("pay/b.js", code(4), code(5))];
  const policy = { paths: [{ match: "pay", ...FIX_TEST }] };
  expect(holds(policy, { changes, outcomes: { "pay/b.js": "unreached" } })).toEqual(["pay/b.js author"]);
  expect(holds(policy, { changes, outcomes: { "src/a.js": "unreached" } })).toEqual([]);
});

test("each file that lacks a fix test is named", () => {
  const changes = [LOGIC, change("pay/b.js", code(4), code(5))];
  expect(holds(FIX_TEST, { changes, onBase: "passed" })).toEqual(["src/a.js author", "pay/b.js author"]);
});
