import { expect, test } from "vitest";
import { untracedFile } from "../../../gate/intent/untraced-file.ts";
import { change, evidence, run } from "../../support/submission.ts";
import { hitsOf, WORKER } from "./hits.ts";

const TEST = 'test("adds", () => { assert.equal(sum(load("pairs")), 3); });\n';
const [red, green] = [run({ adds: "failed" }), run({ adds: "passed" })];

function untraced(extra, claims = [], author = WORKER) {
  const without = [
    { path: "src/sum.js", run: red },
    { path: "src/other.js", run: green },
  ];
  return hitsOf(untracedFile, {
    author,
    changes: [change("src/sum.js", "a - b\n", "a + b\n"), change("test/a.test.js", null, TEST), ...extra],
    claims: [{ kind: "fixes", test: "adds" }, ...claims],
    evidence: evidence({ base: [run({})], head: [green, green], headTestsOnBase: [red], without }),
  }).flatMap((hit) => (hit.effect === "note" ? [] : hit.subjects));
}

const other = change("src/other.js", "const old = 1;\n", "const fresh = compute(2);\n");

test("the test, the code that it needs and its fixture are traced", () => {
  expect(untraced([change("test/fixtures/pairs.json", null, "[1, 2]\n")])).toEqual([]);
});

test("a change that the test passes without is not, unless a true claim quotes the change", () => {
  const claim = (kind, quote) => [{ kind, path: other.path, quote }];
  expect(untraced([other])).toEqual([other.path]);
  expect(untraced([other], claim("adds", "const fresh = compute(2);"))).toEqual([]);
  expect(untraced([other], claim("adds", "const invented = 3;"))).toEqual([other.path]);
  expect(untraced([other], claim("cites", "const old = 1;"))).toEqual([other.path]);
});

test("a lock file with no traced manifest is not traced", () => {
  expect(untraced([change("package-lock.json", "a\n", "b\n")])).toEqual(["package-lock.json"]);
});

test("other authors are not judged", () => expect(untraced([other], [], { ...WORKER, kind: "other" })).toEqual([]));
