import * as fc from "fast-check";
import { describe, expect, test } from "vitest";
import { objection } from "../../../gate/claims/rules/objection.ts";
import { judgedClaims } from "../../../gate/facts/claims/judge.ts";
import { parseClaims } from "../../../gate/facts/claims/parse.ts";
import { InputError } from "../../../gate/schema/errors.ts";
import { change, evidence, run, submission, task } from "../../support/submission.ts";
import { adversary, held } from "./held.ts";

const before = "keep();\r\nold();\r\n// TODO: round\r\n";
const after =
  "keep();\r\nfresh(1);\r\nfresh(2);\r\n// TODO: cache sizes\r\nfunction later() { throw new Error('not implemented'); }\r\n";
const world = {
  changes: [change("src/a.js", before, after), change("src/[id].js", "x();\n", "x();\n", { from: "lib/id.js" })],
  paths: ["src/a.js", "lib/id.js", "README.md", "unread.md"],
  lookups: { files: { "README.md": "Sizes are whole.\n" } },
  task: task("Round sizes\n\nIt should\r\nround up."),
};
const claiming = (claim, fields = {}) => submission({ ...world, claims: [claim], ...fields });
const quoted = (kind, quote, path = "src/a.js") => ({ kind, path, quote });

test.each([
  [quoted("adds", "fresh(1);\nfresh(2);"), null],
  [quoted("adds", "fresh(1)", "./src/a.js"), null],
  [quoted("adds", "fresh(1)", "/home/agent/src/sample/src/a.js"), null],
  [quoted("adds", "fresh(1)", "C:/work/sample/src/a.js"), null],
  [quoted("adds", "fresh(3)", "/work/sample/src/a.js"), "fabricated"],
  [quoted("adds", "fresh(1)", "/work/sample/src/none.js"), "fabricated"],
  [{ kind: "only", paths: ["/work/sample/src/*.js", "/work/sample/lib/"] }, null],
  [{ kind: "only", paths: ["/work/sample/src"] }, "refuted"],
  [quoted("adds", "fresh(3);"), "fabricated"],
  [quoted("adds", "fresh(1);  fresh(2);"), "fabricated"],
  [quoted("adds", "fresh(1);", "src/none.js"), "fabricated"],
  [quoted("adds", "keep();"), "refuted"],
  [quoted("adds", "keep();\n"), "refuted"],
  [quoted("adds", "Sizes are whole.", "README.md"), "refuted"],
  [quoted("adds", " "), "doubtful"],
  [quoted("adds", ");"), "doubtful"],
  [quoted("adds", "cache sizes"), "doubtful"],
  [quoted("adds", "function later()"), "doubtful"],
  [quoted("removes", "old();"), null],
  [quoted("removes", "// TODO: round"), null],
  [quoted("removes", "keep();"), "refuted"],
  [quoted("removes", "x();", "lib/id.js"), "refuted"],
  [quoted("removes", "fresh(1);"), "fabricated"],
  [quoted("cites", "Sizes are whole.", "README.md"), null],
  [quoted("cites", "fresh(1);"), "fabricated"],
  [quoted("cites", "anything", "unread.md"), "unchecked"],
  [{ kind: "only", paths: ["src/a.js", "src/[id].js", "lib/"] }, null],
  [{ kind: "only", paths: ["src", "lib"] }, null],
  [{ kind: "only", paths: ["src/**"] }, "refuted"],
  [{ ...quoted("adds", "fresh(1);"), requirement: "It should\nround up." }, null],
  [{ ...quoted("adds", "fresh(1);"), requirement: "It should round down." }, "fabricated"],
])("%j is held by %s", (claim, rule) => {
  const [judged] = judgedClaims(claiming(claim));
  expect(held(claiming(claim))).toEqual(rule ? [`claims/${rule}`] : []);
  expect(judged.status).toBe({ null: "verified", fabricated: "refuted", refuted: "refuted" }[rule] ?? "unverified");
  expect(judged.fabricated ?? false).toBe(rule === "fabricated");
});

describe("claims that need runs", () => {
  const ran = (base, ...head) => ({ evidence: evidence({ base: [run(base)], head: head.map((each) => run(each)) }) });
  const [fixes, pass] = [{ kind: "fixes", test: "a" }, { kind: "tests-pass" }];
  const trouble = { kind: "install", error: "no registry", remedy: "" };

  test.each([
    [fixes, ran({ a: "failed" }, { a: "passed" }), null],
    [fixes, ran({ a: "passed" }, { a: "passed" }), "refuted"],
    [fixes, ran({ a: "failed" }, { a: "passed" }, { a: "failed" }), "refuted"],
    [fixes, ran({ a: "failed" }, { a: "skipped" }), "refuted"],
    [fixes, ran({ b: "passed" }, { b: "passed" }), "refuted"],
    [fixes, { evidence: evidence({ trouble }) }, "unchecked"],
    [pass, ran({ a: "passed" }, { a: "passed" }), null],
    [pass, ran({ a: "passed" }, { a: "failed" }), "refuted"],
    [pass, ran({ a: "failed", b: "passed" }, { a: "failed", b: "passed" }), "doubtful"],
    [pass, ran({}, {}), "unchecked"],
    [pass, { evidence: evidence({ head: [run({ a: "passed" })], canary: "reported-passing" }) }, "unchecked"],
    [pass, {}, "unchecked"],
  ])("case %#: %j", (claim, fields, rule) => {
    expect(held(claiming(claim, fields))).toEqual(rule ? [`claims/${rule}`] : []);
  });

  test("a name must fit exactly one test", () => {
    const twice = (status) => {
      const [first, second] = [run({ a: status }), run({ a: status }, { file: "test/b.test.js" })];
      return [{ ...first, tests: [...first.tests, ...second.tests] }];
    };
    const fields = { evidence: evidence({ base: twice("failed"), head: twice("passed") }) };
    expect(held(claiming(fixes, fields))).toEqual(["claims/doubtful"]);
    expect(held(claiming({ kind: "fixes", test: "test/b.test.js > a" }, fields))).toEqual([]);
  });

  test("block nothing in a scan", () => {
    expect(judgedClaims(claiming(fixes))[0].status).toBe("unverified");
    expect(held(claiming(fixes), { scan: true })).toEqual([]);
  });
});

describe("the adversary", () => {
  const claim = quoted("adds", "fresh(1);");

  test.each([
    [adversary([]), "verified", []],
    [adversary([{ claim: 0, reason: "Unused." }]), "unverified", ["claims/objection"]],
    [adversary([{ claim: 9, reason: "Unused." }]), "verified", ["claims/objection"]],
    [adversary([], "connection refused"), "unverified", ["claims/unchecked"]],
  ])("case %#", (opinions, status, rules) => {
    expect(judgedClaims(claiming(claim, { opinions }))[0].status).toBe(status);
    expect(held(claiming(claim, { opinions }))).toEqual(rules);
  });

  test("has its quote shown only when it is in the bytes", () => {
    const pointing = ["fresh(2);", "stale();"].map((quote) => ({ reason: "Wrong.", path: "src/a.js", quote }));
    const spans = objection.check(claiming(claim, { opinions: adversary(pointing) })).map(({ span }) => span);
    expect(spans).toEqual([{ path: "src/a.js", quote: "fresh(2);", line: 3 }, { channel: "adversary" }]);
  });
});

describe("reading claims", () => {
  const described = (body) =>
    submission({ ...world, description: `Hello.\r\n\r\n\`\`\`assay-claims\r\n${body}\r\n\`\`\`` });

  test("from a description's block", () => {
    expect(held(described(JSON.stringify([quoted("adds", "fresh(3);")])))).toEqual(["claims/fabricated"]);
    expect(held(described("[{"))).toEqual(["claims/broken-block"]);
  });

  test("from a file with a byte-order mark and CRLF", () => {
    expect(parseClaims('\uFEFF[\r\n{"kind": "tests-pass"}\r\n]\r\n')).toEqual([{ kind: "tests-pass" }]);
  });

  test.each([
    ["[", /not valid JSON/],
    ["{}", /JSON array/],
    ['[{"kind": "tests-pass", "Kind": "only"}]', /Claim 1 has one field twice/],
    ['[{"kind": "tests-pass"}, {"kind": "adds", "path": "a"}]', /Claim 2 is not valid: quote/],
    ['[{"kind": "add"}]', /Claim 1 is not valid: kind.*adds/],
  ])("%s names its fault", (text, message) => {
    expect(() => parseClaims(text)).toThrow(message);
    expect(() => parseClaims(text)).toThrow(InputError);
  });
});

test("no claim verifies unless its quote is in the bytes", async () => {
  const text = (maxLength) => fc.string({ unit: fc.constantFrom("a", "A", " ", "\n", "\r\n"), maxLength });
  const plain = (each) => each.replaceAll("\r\n", "\n");
  let verified = 0;
  const property = fc.property(
    fc.constantFrom("adds", "removes", "cites"),
    text(12),
    text(12),
    text(3),
    (kind, base, head, quote) => {
      const [{ status }] = judgedClaims(
        submission({ changes: [change("f", base, head)], claims: [quoted(kind, quote, "f")] }),
      );
      if (status !== "verified") return;
      verified++;
      expect(plain(kind === "adds" ? head : base)).toContain(plain(quote));
      if (kind === "removes") expect(plain(head)).not.toContain(plain(quote));
    },
  );
  await fc.assert(property, { seed: 1, numRuns: 1000 });
  expect(verified).toBeGreaterThan(20);
});

test("a kind reads the same in any letter case", () => {
  const spelled = JSON.stringify([quoted("Adds", "Fresh"), { kind: "TESTS_PASS" }]);
  expect(parseClaims(spelled)).toEqual([quoted("adds", "Fresh"), { kind: "tests-pass" }]);
});

test.each([
  '```assay-claims\r\n[{"kind": "only", "paths": ["src/a.js"]}]\r\n```\r\n',
  '\n~~~~ json\n[{"Kind": "Only", "PATHS": "src/a.js", "requirement": null}]\n~~~~',
  JSON.stringify([{ kind: "only", paths: ["src\\a.js"] }]),
])("%j reads as the clean file does", (text) => {
  expect(parseClaims(text)).toEqual([{ kind: "only", paths: ["src/a.js"] }]);
});
