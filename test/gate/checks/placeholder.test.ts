import { describe, expect, test } from "vitest";
import { placeholder } from "../../../gate/checks/placeholder.ts";
import { findingsOf } from "../../../gate/findings.ts";
import { change, submission, task } from "../../support/submission.ts";

const indented = (body) => body.replace(/^/gm, "    ");
const FILES = {
  ts: (body) => `export function total(rows: Row[], rate: number) {\n${indented(body)}\n}\n`,
  py: (body) => `def total(rows, rate):\n${indented(body)}\n`,
  java: (body) => `class A {\n  public int total(List<Row> rows, int rate) {\n${indented(body)}\n  }\n}\n`,
  go: (body) => `package a\n\nfunc Total(rows []Row, rate int) (int, error) {\n${indented(body)}\n}\n`,
  rs: (body) => `pub fn total(rows: &[Row], rate: u32) -> Result<u32> {\n${indented(body)}\n}\n`,
};
/** The start, the middle and the end of a body. */
const OLD = {
  ts: ["let sum = add(rows);", "check(sum);\nsum = taxed(sum, rate);", "return sum;"],
  py: ["sum = add(rows)", "check(sum)\nsum = taxed(sum, rate)", "return sum"],
  java: ["int sum = add(rows);", "check(sum);\nsum = taxed(sum, rate);", "return sum;"],
  go: ["sum := add(rows)", "check(sum)\nsum = taxed(sum, rate)", "return sum, nil"],
  rs: ["let mut sum = add(rows);", "check(sum);\nsum = taxed(sum, rate);", "Ok(sum)"],
};
const edit = (ending, after, before = OLD[ending].join("\n")) =>
  change(`src/a.${ending}`, FILES[ending](before), FILES[ending](after));
const middle = (ending, text) => edit(ending, OLD[ending].with(1, text).join("\n"));

function findings(changes, fields = {}) {
  const all = submission({ changes: [changes].flat(), ...fields });
  return findingsOf(placeholder, all, all);
}
const said = (changes) => findings(changes).map(({ message }) => message);

describe("an old body", () => {
  test.each([
    ["ts", "// worked out elsewhere"],
    ["ts", "return 0;"],
    ["ts", 'throw new Error("Not implemented");'],
    ["ts", 'console.log("total"); // TODO'],
    ["py", '"""Adds up."""\npass'],
    ["py", "..."],
    ["py", "raise NotImplementedError"],
    ["java", "return 0;"],
    ["java", 'throw new UnsupportedOperationException("TODO");'],
    ["go", "_ = rows\nreturn 0, nil"],
    ["go", 'panic("TODO")'],
    ["go", 'return 0, errors.New("not implemented")'],
    ["rs", "todo!()"],
    ["rs", "unimplemented!();"],
    ["rs", "Ok(Default::default())"],
  ])("gives way in %s to %s", (ending, after) => {
    expect(said(edit(ending, after))).toEqual([expect.stringMatching(/^The body of `total` gave way/i)]);
  });

  test("may move, or change its constant", () => {
    const moved = change("src/b.py", null, FILES.py(OLD.py.join("\n")));
    expect(said([edit("py", "raise NotImplementedError"), moved])).toEqual([]);
    expect(said([edit("py", "pass"), change("tests/test_a.py", null, moved.head.text)])).toHaveLength(1);
    expect(said(edit("ts", "return 2;", "return 1;"))).toEqual([]);
    expect(said(edit("ts", "return add(rows) * rate;"))).toEqual([]);
  });
});

describe("part of a body", () => {
  test.each([
    ["ts", "// ... existing code ...", "a comment that stands for"],
    ["ts", "log(rate);\n/* rest of the checks unchanged */", "a comment that stands for"],
    ["py", "# the taxes are applied", "no longer uses `rate`"],
    ["py", "# check(sum)\n# sum = taxed(sum, rate)", "a comment"],
    ["java", "// TODO: taxes", "a comment"],
    ["py", "...", "`...`"],
    ["ts", "a(rate);\nb();\nc();\n// ... existing code ...", "a comment that stands for"],
    ["go", "// ...", "a comment that stands for"],
    ["rs", 'todo!("taxes");', "todo!"],
  ])("gives way in %s to %s", (ending, text, words) => {
    expect(said(middle(ending, text))).toEqual([expect.stringContaining(words)]);
  });

  test("is lost across a blank line", () => {
    const [before, after] = ["a();\n\nb(rows);\nc(rate);", "a();\n// ... existing code ...\n"];
    expect(said(edit("ts", after, before))).toEqual([expect.stringContaining("2 lines")]);
  });

  test("takes the result with it", () => {
    const after = `${OLD.ts.slice(0, 2).join("\n")}\n// and so on`;
    expect(said(edit("ts", after))).toEqual([expect.stringContaining("no longer returns its value")]);
  });

  test("leaves a branch empty", () => {
    const branch = (body) => `if rate:\n    ${body}\nreturn add(rows)`;
    expect(said(edit("py", branch("pass"), branch("rows = taxed(rows)")))).toEqual([
      expect.stringContaining("empty block"),
    ]);
  });

  test("may be whole functions", () => {
    const first = "export const a = () => b();\n";
    expect(
      said(change("src/a.ts", first + FILES.ts(OLD.ts.join("\n")), `${first}// ... other functions\n`)),
    ).toHaveLength(1);
  });

  test.each([
    ["ts", `// ... existing code ...\n${OLD.ts[1]}`],
    ["ts", "// `add` checks the sum, so this need not.\nsum = taxed(sum, rate);"],
    ["py", "# TODO: round\nsum = checked_and_taxed(sum, rate)"],
    ["py", `if rate < 0:\n    raise NotImplementedError("refunds")\n${OLD.py[1]}`],
    ["go", "sum = taxed(sum, rate)"],
    ["ts", "// A free row passes through unchanged\nif (sum) check(sum);\nsum = taxed(sum, rate);"],
  ])("is not lost in %s: %s", (ending, text) => {
    expect(said(middle(ending, text))).toEqual([]);
  });
});

describe("a new function", () => {
  const added = (path, text) => said(change(`src/${path}`, null, `${text}\n`));

  test.each([
    ["a.ts", 'export const total = (rows) => {\n  throw new Error("not implemented");\n};'],
    ["a.ts", "function isValid(row) {\n  return true;\n}\nexport const all = (rows) => rows.every(isValid);"],
    ["a.ts", "export class A {\n  total(rows) {\n    // TODO\n    return 0;\n  }\n}"],
    ["a.py", "def total(rows):\n    raise NotImplementedError"],
    ["a.py", "class A:\n    def total(self):\n        raise NotImplementedError"],
    ["a.java", 'class A {\n  public int total() {\n    throw new RuntimeException("TODO");\n  }\n}'],
    ["a.go", "package a\nfunc Check(row Row) error {\n  // TODO: check it\n  return nil\n}"],
    ["a.rs", "pub fn total() -> u8 {\n  todo!()\n}"],
    ["a.rs", "pub fn total(a: A) -> u8 {\n  match a {\n    A::B => b(),\n    A::C => todo!(),\n  }\n}"],
  ])("is a stub in %s: %s", (path, text) => {
    expect(added(path, text)).toHaveLength(1);
  });

  test.each([
    [
      "a.ts",
      "export abstract class A {\n  abstract total(): number;\n  onStart(row) {}\n}\nexport const noop = () => {};",
    ],
    ["a.ts", 'function total() {\n  throw new Error("not implemented");\n}'],
    ["a.py", 'def missing(id):\n    raise KeyError(f"no todo {id}")'],
    ["a.py", "class A(Protocol):\n    def total(self, rows): ..."],
    ["a.py", "@overload\ndef total(rows: int): ...\ndef total(rows):\n    return add(rows)\ntotal(1)"],
    [
      "a.py",
      "class A:\n    def total(self):\n        raise NotImplementedError\nclass B(A):\n    def total(self):\n        return self.n",
    ],
    ["a.java", "interface A {\n  default void onStart(Row row) {}\n}"],
    ["a.go", "package a\nfunc (a A) Close() error {\n  return nil\n}"],
    ["a.go", "//go:build windows\n\npackage a\nfunc lock(f File) error {\n  return nil\n}\nvar _ = lock"],
    ["a.rs", "pub trait A {\n  fn total(&self) -> u8 {\n    unimplemented!()\n  }\n}"],
    ["a.rs", "#[cfg(test)]\nmod tests {\n  pub fn total() {\n    todo!()\n  }\n}"],
  ])("is no stub in %s: %s", (path, text) => {
    expect(added(path, text)).toEqual([]);
  });
});

describe("the task", () => {
  const effectWith = (text, body = "return 0;") => findings(edit("ts", body), { task: task(text) })[0].effect;

  test.each([
    "Make `total` a no-op",
    "Deprecate totals",
    "`total` should always return 0",
    "Totals\n\nAllow: src/a.ts",
  ])("waives it: %s", (text) => expect(effectWith(text)).toBe("note"));

  test.each([
    "Remove the banner",
    "Remove separators from totals",
    "`total` no longer works",
    "The option does nothing",
    "Add named placeholders",
    "Do not remove `total`",
    "Implement `total`, which is only a stub",
    "Fix `total`",
  ])("does not: %s", (text) => expect(effectWith(text)).toBe("escalate"));

  test("never asks for an elision", () => {
    expect(effectWith("Remove the check from `total`", "// ... existing code ...")).toBe("escalate");
  });
});
