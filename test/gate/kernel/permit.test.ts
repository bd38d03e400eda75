import * as fc from "fast-check";
import { describe, expect, test } from "vitest";
import { decide, verdictOf } from "../../../gate/decide.ts";
import { digestOf } from "../../../gate/kernel/digest.ts";
import { issuePermit, Permit } from "../../../gate/kernel/permit.ts";
import { rules } from "../../../gate/kernel/rules.ts";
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

  test("survives a rebase, another order and a note", () => {
    const rebased = change("a", "0\n0\n2\n3\n4\n6\n", "0\n0\n2\nx\n4\n6\n");
    const moved = { ...hold, message: "Undoes 9f8e7d6c5 at line 14.", span: { ...span, line: 14 } };
    const fields = { base: HEAD, head: BASE };
    expect(digest([other, rebased], [second, finding("tests/flaky", "note"), moved], fields)).toBe(digest());
    expect(digest()).toMatch(/^[0-9a-f]{12}$/);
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
    const holds = [{ rule: "intent/other" }, { effect: "reject" }, { message: "Other." }, ...spans];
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

  test("otherwise needs a person's approval of this digest", () => {
    const { digest } = decide(rejected);
    expect(() => issuePermit(rejected)).toThrow("the verdict is REJECT");
    expect(() => issuePermit(rejected, { by: " ", digest })).toThrow("nobody has approved");
    expect(() => issuePermit(rejected, { by: "ann", digest: "0" })).toThrow(
      `ann approved 0, but this patch is ${digest}`,
    );
    expect(issuePermit(rejected, { by: "ann", digest })).toBeInstanceOf(Permit);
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
