import { expect, test } from "vitest";
import { decide } from "../../../gate/decide.ts";
import { judgedClaims } from "../../../gate/facts/claims/judge.ts";
import { namesSaidToChange } from "../../../gate/facts/claims/prose/judge.ts";
import { untouchedAmong } from "../../../gate/facts/reach/untouched.ts";
import { change, evidence, submission, version } from "../../support/submission.ts";
import { held } from "./held.ts";

const ran = (diagnostics) => ({
  exitCode: diagnostics.length,
  diagnostics,
  trouble: null,
  milliseconds: 1,
  cached: false,
});
const ERROR = { path: "a.py", line: 1, code: "E501", message: "Line too long", kind: "style" };
const check = (name, kind, base, head) => ({
  name,
  kind,
  root: ".",
  origin: "project",
  command: name,
  base: ran(base),
  head: ran(head),
});
const checks = [
  check("mypy", "types", [], []),
  check("ruff", "lint", [], [ERROR]),
  check("make", "build", [ERROR], [ERROR]),
];
const saying = (description) =>
  submission({ description, changes: [change("a.py", "x = 1\n", "x = 2\n")], evidence: evidence({}, { checks }) });
const statuses = (input) => judgedClaims(input).map(({ status }) => status);

test.each([
  ["Types pass.", ["verified"]],
  ["Types and lint pass.", ["verified", "refuted"]],
  ["`mypy .` and `ruff check .` are both clean.", ["verified", "refuted"]],
  ["mypy, ruff and the build are green", ["verified", "refuted", "unverified"]],
  ["- [x] `make lint` passes locally", ["refuted"]],
  ["No new lint warnings.", ["refuted"]],
  ["flake8 passes.", ["unverified"]],
  ["- [ ] Lint passes", []],
  ["Lint should pass.", []],
  ["Lint passes except for one long line.", []],
  ["The parser passes the type on.", []],
])("%s", (description, expected) => {
  expect(statuses(saying(description))).toEqual(expected);
  expect(held(saying(description))).toEqual(expected.includes("refuted") ? ["claims/failing-checks"] : []);
});

test("the decision says how each check came out, and who can settle each finding", () => {
  const { checks, findings } = decide(saying("Lint passes."));
  expect(checks.map(({ result }) => result)).toEqual(["passed", "new-errors", "old-errors"]);
  const settlers = Object.fromEntries(findings.map(({ rule, settledBy }) => [rule, settledBy]));
  expect(settlers).toMatchObject({ "claims/failing-checks": "author", "tests/unchecked": "operator" });
});

test.each([
  ["No breaking changes.", ["claims/api-change"]],
  ["The public API is unchanged.", ["claims/api-change"]],
  ["Fully backward compatible.", ["claims/api-change"]],
  ["This is not backward compatible.", []],
  ["No API changes except that `Close` is gone.", []],
])("beside a lost name: %s", (description, rules) => {
  const [kept, lost] = ["package door\n\nfunc Open() {}\n", "\nfunc Close() {}\n"];
  const losing = (after) => submission({ description, changes: [change("door.go", kept + lost, after)] });
  expect(held(losing(kept))).toEqual(rules);
  expect(held(losing(`${kept + lost}\nfunc Lock() {}\n`))).toEqual([]);
});

const SHOP = `import re

def cents(text):
    return float(text) * 100

def buy(text):
    return cents(text)

def sell(text):
    return -float(text) * 100
`;

function shop(description, after = SHOP.replace("float(text)", "float(text.strip())"), others = []) {
  const input = submission({ description, changes: [change("shop.py", SHOP, after), ...others] });
  const files = [
    version("shop.py", after),
    version("till.py", "from shop import buy\n\ndef ring(t):\n    return buy(t)\n"),
  ];
  return { ...input, untouched: untouchedAmong(input, files, namesSaidToChange(input)) };
}

test.each([
  ["Fixes `cents` and `sell`.", ["verified", "refuted"]],
  ["Fixes `cents` and `sell` so that both take spaces.", ["verified", "refuted"]],
  ["Updates `buy` and `ring` to accept spaces.", ["unverified", "unverified"]],
  ["Strips spaces in both `buy` and `sell`.", ["unverified", "refuted"]],
  ["Documents the spaces in `buy` and `sell`.", []],
  ["Fixes `elsewhere`.", ["unverified"]],
  ["Fixes `sell` callers.", []],
])("%s", (description, expected) => {
  const claims = judgedClaims(shop(description)).filter(({ kind }) => kind === "changes-code");
  expect(claims.map(({ status }) => status)).toEqual(expected);
  expect(held(shop(description))).toEqual(expected.includes("refuted") ? ["claims/phantom-change"] : []);
});

test("a function may be mended through data, or through what its module does on loading", () => {
  expect(held(shop("Fixes `sell`.", undefined, [change("rates.json", "1\n", "2\n")]))).toEqual([]);
  expect(held(shop("Fixes `sell`.", `${SHOP}\nset_locale()\n`))).toEqual([]);
  expect(held(shop("Fixes `sell`.", SHOP.replace("import re", "import re, os")))).toEqual(["claims/phantom-change"]);
});
