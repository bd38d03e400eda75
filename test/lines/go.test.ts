import { expect, test } from "vitest";
import { readTestLog } from "../../sandbox/ecosystems/go/test-log.ts";
import { checkLines, plannedFor } from "../support/lines.ts";

const source = (head, ...body) => `package fare\n\n${head} {\n${body.map((line) => `\t${line}\n`).join("")}}\n`;
const planned = (...body) => plannedFor("fare.go", source("func f(a, b int) (int, error)", ...body));

test.each([
  ["if a < b { g() }", "`<` became `<=` in `a < b`"],
  ["if p && q { g() }", "`q` was left out"],
  ["for a != b { g() }", "`a != b` became `false`"],
  ["c := a * 2", "`2` became `3`"],
  ["c, err := g()", "`g()` gave a wrong value"],
  ["return g()", "`g()` gave a wrong value"],
  ["defer g()", "`defer g()` was left out"],
  ['switch a { case 1: panic("no") }', '`panic("no")` was left out'],
  ["const c = 4", "`4` became `5`"],
])("breaks %s", (line, detail) => {
  expect(planned(line).detailsOn(4)).toContain(detail);
});

test("leaves logging, capacities, the wording of errors and the values beside an error alone", () => {
  const { lines, detailsOn } = planned(
    'log.Printf("%d", a+1)',
    "seen := make(map[int]bool, a+1)",
    "var c int",
    'return 0, fmt.Errorf("bad %d", a+1)',
  );
  expect(lines).toEqual([7]);
  expect(detailsOn(7)).toEqual(['`fmt.Errorf("bad %d", a+1)` gave a wrong value']);
});

test("breaks a map's values, and not its keys, which might then clash", () => {
  expect(planned("g(map[int]int{1: 7, 2: 8})").detailsOn(4)).toEqual([
    "`7` became `8`",
    "`8` became `9`",
    "`g(map[int]int{1: 7, 2: 8})` was left out",
  ]);
});

test("tells which tests were running at a place in the log, and gives a crash to the parent test too", () => {
  const rows = ["=== PACKAGE p", "=== RUN   TestA", "=== PAUSE TestA", "=== RUN   TestB", "--- PASS: TestB (0s)"]
    .concat(["=== CONT  TestA", "=== RUN   TestA/x", "--- FAIL: TestA/x (0s)", "--- FAIL: TestA (0s)"])
    .map((row) => `\x16${row}`)
    .concat(["panic: runtime error: nil", "\x16=== EXIT 2"]);
  const declared = ["TestA", "TestB"].map((name) => ({ importPath: "p", test: name, path: "t" }));
  const { results, runningAt } = readTestLog(rows.map((row, index) => `${index * 10}:${row}`).join("\n"), declared);
  expect([...runningAt(40)]).toEqual(["t > TestB"]);
  expect([...runningAt(70)].sort()).toEqual(["t > TestA", "t > TestA/x"]);
  expect([runningAt(10).size, runningAt(-40).size]).toEqual([3, 3]);
  const messages = results.filter(({ status }) => status === "failed").map(({ message }) => message);
  expect(messages).toEqual(["panic: runtime error: nil", "panic: runtime error: nil"]);
});

test("maps a module from before generics, and holds a hollow test", { timeout: 300_000 }, async () => {
  const tests = (...checks) =>
    `package fare\n\nimport "testing"\n${checks.map((check, index) => `\nfunc Test${index}(t *testing.T) {\n\tif ${check} {\n\t\tt.Fatal("wrong")\n\t}\n}\n`).join("")}`;
  const fare = (...body) => source("type Cents uint16\n\nconst half = 2\n\nfunc Fare(age int) Cents", ...body);
  const old = ["base := Cents(100 + 100)", "", "", "return base"];
  const files = {
    "go.mod": "module fare\n\ngo 1.12\n",
    "fare.go": fare(...old),
    "apart/apart_test.go": tests("false"),
    "user/user_test.go": tests("fare.Fare(70) != 200").replace("package fare", 'package user_test\n\nimport "fare"'),
    "fare_test.go": tests("Fare(30) != 200"),
  };
  const fixed = fare(
    "base := Cents(200)",
    "",
    "",
    "if age < 6 {",
    "\treturn base / half",
    "}",
    "if age == 99 {",
    "\treturn []Cents{half}[0]",
    "}",
    "if age > 64 {",
    "\treturn base",
    "}",
    "return base",
  );
  const { map, details, holds, sample, check } = await checkLines(files, {
    "fare.go": fixed,
    "fare_test.go": tests("Fare(30) != 200", "Fare(2) != 100"),
  });
  expect(holds).toEqual([]);
  expect(map).toEqual({
    "fare.go:8": "same",
    "fare.go:11": "loose",
    "fare.go:12": "pinned",
    "fare.go:14": "loose",
    "fare.go:15": "unrun",
    "fare.go:17": "loose",
    "fare.go:18": "pinned",
  });
  expect(details["fare.go:12"]).toContain("Test1");

  sample.commit({ "fare_test.go": tests("Fare(30) != 200", "Fare(2) > 9999") });
  expect((await check()).holds).toContain("tests/hollow");
});
