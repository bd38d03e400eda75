import * as fc from "fast-check";
import { describe, expect, test } from "vitest";
import { decide, verdictOf } from "../../../gate/decide.ts";
import { digestOf } from "../../../gate/kernel/digest.ts";
import { rules } from "../../../gate/kernel/rules.ts";
import { issuePermit, Permit } from "../../../gate/permit.ts";
import { BASE, change, HEAD, submission } from "../../support/submission.ts";
import { adversary } from "../claims/held.ts";
import { docsPatch, finding, input } from "./drafts.ts";

describe("the digest", () => {
  const edit = change("a", "1\n2\n3\n4\n5\n", "1\n2\nx\n4\n5\n");
  const other = change("b", null, "b\n");
  const span = { path: "a", line: 3, quote: "x" };
  const hold = finding("intent/scope", "escalate", { message: "Undoes 1a2b3c4d at line 3.", span });
  const second = finding("tests/skipped");
  const digest = (changes = [edit, other], findings = [hold, second], fields = {}) =>
    digestOf(submission({ changes, ...fields }), findings);

  test("survives a rebase, other wording, another order and a note", () => {
    const rebased = change("a", "0\n0\n2\n3\n4\n6\n", "0\n0\n2\nx\n4\n6\n");
    const moved = { ...hold, message: "In other words.", span: { ...span, line: 4 } };
    const fields = { base: HEAD, head: BASE };
    expect(digest([other, rebased], [second, finding("tests/flaky", "note"), moved], fields)).toBe(digest());
    expect(digest()).toMatch(/^[0-9a-f]{12}$/);
  });

  test("tells like edits in like functions apart, and follows each through a rebase", () => {
    const body = (guard) => `  log();\n${guard ? "  check();\n" : ""}  save();\n}\n`;
    const file = (above, one, two) => `${above}function one() {\n${body(one)}function two() {\n${body(two)}`;
    const without = (above, ...kept) => digest([change("a.js", file(above, true, true), file(above, ...kept))], []);
    expect(without("", true, false)).not.toBe(without("", false, true));
    expect(without(`function zero() {\n${body(true)}`, true, false)).toBe(without("", true, false));
  });

  test("differs for any two places in a file, however it repeats itself", () => {
    const lines = fc.array(fc.constantFrom("a", "b", "", "c"), { minLength: 2, maxLength: 12 });
    const property = fc.property(lines, (base) => {
      const edits = base.map((_, at) =>
        change("a", `${base.join("\n")}\n`, `${base.toSpliced(at, 0, "x").join("\n")}\n`),
      );
      expect(new Set(edits.map((each) => digest([each], []))).size).toBe(base.length);
    });
    fc.assert(property, { seed: 1, numRuns: 100 });
  });

  test("differs for bytes that read alike, and for another objection", () => {
    const lossy = change("a", "1\n", "\uFFFD\n");
    expect(digest([lossy])).not.toBe(digest([{ ...lossy, head: { ...lossy.head, blob: "other" } }]));
    const objecting = (reason) => digest(undefined, undefined, { opinions: adversary([{ reason }]) });
    expect(objecting("Slow.")).not.toBe(objecting("Unsafe."));
  });

  test("changes with the patch or its holds", () => {
    const patches = [
      edit,
      change("a", "1\n2\n3\n4\n5\n", "1\n2\ny\n4\n5\n"),
      change("a", "1\n2\n3\n4\n5\n", "1\n2\nx\r\n4\n5\n"),
      change("a", "1\n2\n0\n4\n5\n", "1\n2\nx\n4\n5\n"),
      change("a", "1\n7\n3\n4\n5\n", "1\n7\nx\n4\n5\n"),
      change("a", "1\n2\n3\n7\n5\n", "1\n2\nx\n7\n5\n"),
      change("a", "1\n2\n", "x\n2\n"),
      change("a", "1\n2\n", "y\n2\n"),
      change("a", "1\n", null),
      change("a", null, "1\n"),
      change("a", null, "2\n"),
      { ...edit, head: { ...edit.head, kind: "executable" } },
      { ...edit, head: { ...edit.head, path: "c" } },
      { ...edit, base: { ...edit.base, path: "c" } },
      { ...edit, head: { ...edit.head, text: null } },
    ];
    const spans = [{ path: "b" }, { quote: "y" }, { channel: "task" }].map((each) => ({ span: { ...span, ...each } }));
    const holds = [{ rule: "intent/other" }, { effect: "reject" }, ...spans];
    const all = [
      ...patches.map((each) => digest([each, other])),
      ...holds.map((each) => digest(undefined, [{ ...hold, ...each }, second])),
      ...[{}, { head: BASE }, { base: HEAD }].map((trees) => digest([], [], { overLimit: "size", ...trees })),
    ];
    expect(new Set(all).size).toBe(all.length);
  });
});

describe("the permit", () => {
  const rejected = docsPatch({ claims: [{ kind: "only", paths: ["src/**"] }] });

  test("is issued on a PASS, for that exact tree", () => {
    const permit = issuePermit(docsPatch());
    expect({ ...permit }).toEqual({
      repository: "example/sample",
      base: BASE.commit,
      tree: HEAD.tree,
      digest: decide(docsPatch()).digest,
    });
    expect(Object.isFrozen(permit)).toBe(true);
  });

  const { findings } = decide(rejected);
  const approval = { by: "ann", base: BASE.commit, tree: HEAD.tree, findings };
  const shown = (fields) => ({ findings: findings.map((each) => ({ ...each, ...fields })) });

  test("otherwise needs a person's approval, which outlasts new wording and a finding that is gone", () => {
    expect(() => issuePermit(rejected)).toThrow("the verdict is REJECT");
    for (const fields of [{}, shown({ message: "Old." }), { findings: [...findings, finding("tests/skipped")] }])
      expect(issuePermit(rejected, { ...approval, ...fields })).toBeInstanceOf(Permit);
  });

  test.each([
    ["by nobody", { by: " " }, "nobody has approved"],
    ["of another tree", { tree: BASE.tree }, "another patch"],
    ["on another base", { base: HEAD.commit }, "another patch"],
    ["of another rule", shown({ rule: "claims/other" }), "was not shown"],
    ["of another span", shown({ span: { path: "other" } }), "was not shown"],
    ["of a mere suspicion", shown({ effect: "escalate" }), "was not shown"],
    ["of a mere note", shown({ effect: "note" }), "was not shown"],
  ])("is refused on an approval %s", (_, fields, reason) => {
    expect(() => issuePermit(rejected, { ...approval, ...fields })).toThrow(reason);
  });

  test("needs each of two like findings to have been shown", () => {
    const objecting = (...reasons) => docsPatch({ opinions: adversary(reasons.map((reason) => ({ reason }))) });
    const one = { ...approval, findings: decide(objecting("Slow.")).findings };
    expect(() => issuePermit(objecting("Slow.", "Unsafe."), one)).toThrow("was not shown");
  });

  test("cannot be made elsewhere", () => {
    expect(() => new Permit(Symbol("issued by the kernel"), docsPatch(), "0")).toThrow("Only the kernel");
  });
});

describe("properties", () => {
  const severity = (verdict) => ["PASS", "ESCALATE", "REJECT"].indexOf(verdict);
  const quotes = ["Hello, reader.", "Hello.", "Goodbye.", ""];
  const claim = fc.oneof(
    fc.record({
      kind: fc.constantFrom("adds", "removes", "cites"),
      path: fc.constant("README.md"),
      quote: fc.constantFrom(...quotes),
    }),
    fc.constantFrom({ kind: "tests-pass" }, { kind: "only", paths: ["*.md"] }),
  );
  const objection = fc.record({ claim: fc.nat(3), reason: fc.constant("Doubtful.") }, { requiredKeys: ["reason"] });
  const description = fc.constantFrom("", "Docs only.", "Adds 2 tests.");
  const patch = fc.record({ claims: fc.array(claim, { maxLength: 2 }), description }).map(docsPatch);
  const check = (property) => fc.assert(property, { seed: 1, numRuns: 60 });

  test("an objection never improves a verdict, and leaves no PASS", async () => {
    await check(
      fc.property(patch, fc.array(objection, { maxLength: 1 }), objection, (subject, earlier, added) => {
        const weigh = (objections) => severity(decide({ ...subject, opinions: adversary(objections) }).verdict);
        expect(weigh([...earlier, added])).toBeGreaterThanOrEqual(Math.max(weigh(earlier), 1));
      }),
    );
  });

  test("a finding never improves a verdict, though it can silence the kernel", async () => {
    const any = fc
      .tuple(
        fc.constantFrom("claims/refuted", "tests/unchecked", "intent/scope"),
        fc.constantFrom("note", "escalate", "reject"),
      )
      .map((each) => finding(...each));
    await check(
      fc.property(patch, fc.array(any, { maxLength: 1 }), any, (subject, earlier, added) => {
        const weigh = (findings) => {
          const own = rules.filter((rule) => [...rule.check(input(subject, { findings }))].length > 0);
          return severity(verdictOf([...findings, ...own]));
        };
        expect(weigh([...earlier, added])).toBeGreaterThanOrEqual(weigh(earlier));
      }),
    );
  });

  test("the same submission gives the same decision", async () => {
    await check(
      fc.property(
        patch,
        (subject) => void expect(decide(JSON.parse(JSON.stringify(subject)))).toEqual(decide(subject)),
      ),
    );
  });
});
