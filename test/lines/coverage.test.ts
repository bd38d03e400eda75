import { expect, test } from "vitest";
import { parseCoverage } from "../../sandbox/reports/coverage.ts";
import { coverageOfFile } from "../../sandbox/runs/coverage.ts";
import { checkLines } from "../support/lines.ts";

const fileOf = (printed) => ["lib/a.rb", "app/a.rb"].find((path) => path === printed);
const read = (...reports) => Object.fromEntries(parseCoverage(reports, fileOf).get("lib/a.rb"));
const LCOV = "TN:\nSF:lib/a.rb\nDA:1,3\nDA:2,0,c2hh\nLF:2\nLH:1\nend_of_record";
const cobertura = (...sources) => `<?xml version="1.0"?>
<!DOCTYPE coverage SYSTEM "http://example.invalid/coverage-04.dtd">
<coverage><sources>${sources.map((each) => `<source>${each}</source>`).join("")}</sources><packages><package><classes>
<class filename="a.rb"><methods/><lines><line number="1" hits="3"/><line number="2" hits="0"/></lines></class>
<class filename="empty.rb"><lines/></class></classes></package></packages></coverage>`;

test.each([LCOV, `\ufeff${LCOV.replaceAll("\n", "\r\n")}\r\n`, cobertura("other", "lib")])(
  "report %# is read",
  (report) => {
    expect(read(report)).toEqual({ 1: true, 2: false });
  },
);

test("a line has run if any report, or any project, may have run it", () => {
  expect(read(LCOV.replace("2,0", "2,1"), LCOV)).toEqual({ 1: true, 2: true });
  const coverage = { files: parseCoverage([LCOV], fileOf) };
  expect(coverageOfFile("lib/a.rb", [coverage])).toEqual([{ path: "lib/a.rb", unrun: [2] }]);
  expect(coverageOfFile("lib/a.rb", [coverage, undefined])).toEqual([]);
});

test.each([
  ["{}", /neither lcov nor Cobertura/],
  [cobertura("lib", "app"), /names no file/],
  [cobertura("lib").slice(0, -20), /not whole/],
])("bad report %# is an error", (report, words) => {
  expect(() => read(report)).toThrow(words);
});

const project = (writes) => ({
  ".github/assay.yml": "tests:\n  command: sh check.sh\n  coverage: out/*.info\n",
  "check.sh": `${writes}\necho 1..1; echo ok 1 adds\n`,
  "out/old.info": "SF:lib/a.rb\nDA:2,0\nend_of_record\n",
  "lib/a.rb": "def add(n)\n  n\nend\n",
});
const PATCH = { "lib/a.rb": "def add(n)\n  if n < 0\n    return 0\n  end\n  n\nend\n" };

test("the head's report marks unrun lines, and pins none", async () => {
  const writes = `printf 'SF:%s/lib/a.rb\\nDA:2,1\\nDA:3,0\\nend_of_record\\n' "$PWD" > out/new.info`;
  const { map } = await checkLines(project(writes), PATCH);
  expect(map).toMatchObject({ "lib/a.rb:2": "unknown", "lib/a.rb:3": "unrun" });
});

test("a committed report counts for nothing, and a missing one is told and holds nothing", async () => {
  const { proof, details, tests, holds } = await checkLines(project(""), PATCH);
  expect([proof, tests.passedAtLeast, holds]).toEqual(["unmeasured", 1, []]);
  expect(details["lib/a.rb:2"]).toContain("wrote no file that matches out/*.info");
});
