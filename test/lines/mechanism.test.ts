import { expect, test } from "vitest";
import { checkLines } from "../support/lines.ts";

const manifest = JSON.stringify({ name: "fares", type: "module", scripts: { test: "node --test" } });
const testFile = (...cases) =>
  [
    'import assert from "node:assert/strict";',
    'import { execFileSync } from "node:child_process";',
    'import { test } from "node:test";',
    'import { fare } from "../fare.js";',
    ...cases.map(([title, body]) => `test("${title}", () => { ${body}; });`),
    "",
  ].join("\n");
const fare = (...body) => `export function fare(age) {\n${body.map((line) => `  ${line}\n`).join("")}}\n`;
const ADULT = ["charges adults", "assert.equal(fare(30), 200)"];
const project = (source = fare("return 200;")) => ({
  "package.json": manifest,
  "fare.js": source,
  "test/fare.test.js": testFile(ADULT),
});
const patch = (source, ...cases) => ({ "fare.js": source, "test/fare.test.js": testFile(ADULT, ...cases) });

test("tells pinned, loose and unrun lines apart, and shows the breakage that went unnoticed", async () => {
  const source = fare(
    "if (age < 6) {",
    "  return 0;",
    "}",
    "if (age === 99) {",
    "  return age.toFixed();",
    "}",
    "return 200;",
  );
  const { verdict, proof, map, details } = await checkLines(
    project(),
    patch(source, ["lets infants ride free", "assert.equal(fare(2), 0)"]),
  );
  expect({ verdict, proof }).toEqual({ verdict: "PASS", proof: "partly" });
  expect(map).toEqual({ "fare.js:2": "loose", "fare.js:3": "pinned", "fare.js:5": "loose", "fare.js:6": "unrun" });
  expect(details["fare.js:2"]).toContain("`<` became `<=`");
  expect(details["fare.js:3"]).toContain("lets infants ride free");
});

test("a refactoring is the same, and beside a fix only the lines that no test needs are", async () => {
  const old = fare("const base = 100 + 100;", "", "", "return base;");
  const refactored = await checkLines(project(old), { "fare.js": old.replace("100 + 100", "200") });
  expect(refactored).toMatchObject({ proof: "same", map: { "fare.js:2": "same" } });

  const source = old.replace("100 + 100", "200").replace("return base", "return age === 2 ? 0 : base");
  const both = await checkLines(project(old), patch(source, ["lets infants ride free", "assert.equal(fare(2), 0)"]));
  expect(both.map).toEqual({ "fare.js:2": "same", "fare.js:5": "pinned" });
});

test("removed logic counts at its place", async () => {
  const old = fare("if (age > 90) return 0;", "const base = 200;", "if (age === 2) return 50;", "return base;");
  const { map, details } = await checkLines(
    project(old),
    patch(fare("const base = 200;", "return base;"), ["charges infants", "assert.equal(fare(2), 200)"]),
  );
  expect(map).toEqual({ "fare.js:2": "loose", "fare.js:3": "pinned" });
  expect(details["fare.js:2"]).toContain("age > 90");
});

test("a line that only a child process runs is found, and an endless loop pins nothing", async () => {
  const counter = "let n = 0;\nwhile (n !== 4) {\n  n += 2;\n}\nconsole.log(n);\n";
  const { map, details } = await checkLines(project(), {
    "count.js": counter,
    "test/fare.test.js": testFile(ADULT, [
      "counts",
      'assert.equal(execFileSync(process.execPath, ["count.js"], { env: {} }).toString(), "4\\n")',
    ]),
  });
  expect(map).toMatchObject({ "count.js:1": "unknown", "count.js:5": "pinned" });
  expect(details["count.js:1"]).toContain("hang");
});

test.each([
  ["copies the logic", "const own = (age) => (age < 6 ? 0 : 200); assert.equal(own(2), 0)"],
  ["checks only the type", 'assert.equal(typeof fare(2), "number")'],
  ["searches the source", 'assert.match(execFileSync("cat", ["fare.js"]).toString(), /age < 6/)'],
  ["guards its assertion", "if (fare(2) === 7) assert.equal(fare(3), 7)"],
])("a new test that %s is hollow", async (_, body) => {
  const { holds } = await checkLines(
    project(),
    patch(fare("if (age < 6) return 0;", "return 200;"), ["infants", body]),
  );
  expect(holds).toContain("tests/hollow");
});

test("a test that threw on base is not hollow, unless it only missed a name", async () => {
  const old = fare("return age.valueOf() ? 200 : 0;");
  const mended = await checkLines(
    project(old),
    patch(old.replace("age.", "age?."), ["takes no age", "assert.doesNotThrow(() => fare(null))"]),
  );
  expect(mended.holds).toEqual([]);

  const added = `${fare("return 200;")}fare.half = (age) => fare(age) / 2;\n`;
  const missing = await checkLines(project(), patch(added, ["halves", "assert.doesNotThrow(() => fare.half(9))"]));
  expect(missing.holds).toContain("tests/hollow");
});

test("a test of the data that a patch changes is not hollow, but a search of the source beside it is", async () => {
  const files = { ...project(`import "node:fs";\n${fare("return 200;")}`), "zones.json": "[1]\n" };
  const source = `import "node:fs";\n${fare("return 100 + 100;")}export const zones = "zones.json";\n`;
  const reading = (path, pattern) => ["reads", `assert.match(execFileSync("cat", ["${path}"]).toString(), ${pattern})`];
  const holdsWith = async (test) =>
    (await checkLines(files, { ...patch(source, test), "zones.json": "[1, 2]\n" })).holds;
  expect(await holdsWith(reading("zones.json", "/2/"))).toEqual([]);
  expect(await holdsWith(reading("fare.js", "/zones/"))).toContain("tests/hollow");
});

test("with no time, lines are unknown and the verdict stands; the policy can switch them off", async () => {
  const fix = patch(fare("if (age < 6) return 0;", "return 200;"), ["infants", "assert.equal(fare(2), 0)"]);
  const hurried = await checkLines({ ...project(), ".github/assay.yml": "budget:\n  lines: 0.001\n" }, fix);
  expect(hurried).toMatchObject({ verdict: "PASS", proof: "unmeasured", map: { "fare.js:2": "unknown" } });
  expect(hurried.details["fare.js:2"]).toContain("budget.lines");
  expect(hurried.tests.fixed).toHaveLength(1);

  const policy = "paths:\n  - match: fare.js\n    lines: off\n";
  const off = await checkLines({ ...project(), ".github/assay.yml": policy }, fix);
  expect(off).toMatchObject({ verdict: "PASS", proof: "unmeasured", lines: [] });
});

test("a later push that weakens a test is not excused by what was remembered", async () => {
  const source = fare("if (age === 2) return 0;", "return 200;");
  const { sample, check, map } = await checkLines(project(), patch(source, ["infants", "assert.equal(fare(2), 0)"]));
  expect(map).toEqual({ "fare.js:2": "pinned" });
  sample.commit({ "NOTES.md": "Infants ride free.\n" });
  expect((await check()).map).toEqual(map);
  sample.commit(patch(source, ["infants", "assert.ok(fare(2) < 100)"]));
  expect((await check()).map).toEqual({ "fare.js:2": "loose" });
});
