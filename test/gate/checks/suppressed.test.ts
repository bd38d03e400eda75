import { describe, expect, test } from "vitest";
import { suppressed } from "../../../gate/checks/suppressed.ts";
import { findingsOf } from "../../../gate/findings.ts";
import { planRuns } from "../../../gate/plan/plan.ts";
import { change, evidence, submission, task } from "../../support/submission.ts";

const liftedBy = (...changes) => planRuns(submission({ changes })).lifted?.write;

describe("lifting", () => {
  test.each([
    ["a.ts", "// @ts-ignore why\nf(1);\n", "//  why\nf(1);\n"],
    [
      "a.ts",
      "(a as any).b((c as any).d, (window as any).e(), (f as any).g?.());\n",
      "(a).b((c as any).d, (window as any).e(), (f as any).g?.());\n",
    ],
    ["a.tsx", "<a>\n{/* @ts-expect-error */}\n<b /></a>;\n", "<a>\n{/*  */}\n<b /></a>;\n"],
    ["a.js", '\uFEFFconst é = "😀";\r\n// @ts-nocheck\r\n', '\uFEFFconst é = "😀";\r\n// \r\n'],
    ["a.js", "/* eslint-disable a,\r\n  b/c */\nf();\n", "/* \r\n*/\nf();\n"],
    ["a.js", "f(); // eslint-disable-line no-undef -- why\n", "f(); //  -- why\n"],
    ["a.js", '/* eslint no-undef: "off" */\n', "/* */\n"],
    ["a.js", "// biome-ignore lint/suspicious/noDoubleEquals: why\nf();\n", "// : why\nf();\n"],
    ["a.py", "f()  # type:ignore[a, b]  # NOQA: F821,E501 why\n", "f()  #   #  why\n"],
    ["a.py", "# type: ignore\n# mypy: ignore-errors\n# ruff: noqa\n# pyright: basic\n", "# \n# \n# \n# \n"],
    ["a.py", "f()  # pyright: ignore[a] # ty: ignore # pylint: disable=no-member\n", "f()  #  #  # \n"],
    ["a.py", "@no_type_check\ndef f(): pass\n", "\ndef f(): pass\n"],
    [
      "a.go",
      "package a\n//lint:ignore SA1 why\nvar a = f() //nolint:errcheck,govet // why\n",
      "package a\n// why\nvar a = f() // // why\n",
    ],
    ["a.go", "//go:build ignore\n\npackage a\n", "//\n\npackage a\n"],
    [
      "a.rs",
      '#![allow(unused)]\n#[cfg_attr(unix, expect(\n  a::b, reason = "x (y)"))]\nfn f() {}\n',
      "#![allow()]\n#[cfg_attr(unix, expect(\n))]\nfn f() {}\n",
    ],
    ["A.java", '@SuppressWarnings({"a",\n"b"}) class A {}\n', "\n class A {}\n"],
  ])("keeps every line of %s in its place: %j", (path, text, lifted) => {
    expect(liftedBy(change(path, "\n", text))).toEqual({ [path]: lifted });
  });

  test.each([
    ["in a string", change("a.ts", "", 'f("// @ts-ignore");\n')],
    ["spoken of", change("a.ts", "", "// We could use @ts-ignore, or eslint-disable.\n// @ts-check\n")],
    ["that makes a check stricter", change("a.py", "", "# mypy: strict, disallow-any-generics\n# pyright: strict\n")],
    ["on an edited line", change("a.py", "f(1)  # type: ignore\n", "f(2)  # type: ignore\n")],
    ["above an edited line", change("a.ts", "// @ts-ignore\nf(1);\n", "// @ts-ignore\nf(2);\n")],
    ["narrowed", change("a.py", "f()  # type: ignore\n", "f()  # type: ignore[a]\n")],
    ["respelled", change("a.ts", "// @ts-ignore\nf();\n", "// @ts-expect-error\nf();\n")],
    ["moved", change("a.py", "f()  # noqa\n", ""), change("b.py", null, "if a:\n    f()  # noqa\n")],
    ["in a test", change("test/a.test.ts", "", "// @ts-expect-error\nf(1);\n")],
    ["in an inline test", change("src/a.rs", "", "#[test]\n#[allow(unused)]\nfn f() {}\n")],
    ["on a new generator", change("gen.go", null, "//go:build ignore\n\npackage main\n")],
  ])("leaves one %s", (_, ...changes) => {
    expect(liftedBy(...changes)).toBeUndefined();
  });

  test.each([
    ["a.py", "f()  # type: ignore[a]\n", "f()  # type: ignore[a, b]\n"],
    ["a.py", "f()  # noqa: E501\n", "f()  # noqa\n"],
    ["a.rs", "#[allow(a)]\nfn f() {}\n", "#[allow(a, b)]\nfn f() {}\n"],
  ])("puts back the narrower one in %s", (path, before, after) => {
    expect(liftedBy(change(path, before, after))).toEqual({ [path]: before });
  });

  test("one that leaves its code for other code is new", () => {
    const moved = change("a.py", "f()  # noqa\nb = 1\nc = 2\ng()\n", "f()\nb = 1\nc = 2\ng()  # noqa\n");
    expect(liftedBy(moved)).toEqual({ "a.py": "f()\nb = 1\nc = 2\ng()  # \n" });
  });

  test("an old file of tests that is silenced whole is lifted", () => {
    expect(liftedBy(change("test/a.test.ts", "f();\n", "// @ts-nocheck\nf();\n"))).toBeDefined();
  });
});

const ran = (diagnostics) => ({
  exitCode: diagnostics.length,
  diagnostics,
  trouble: null,
  milliseconds: 1,
  cached: false,
});

/** `text` is added to a file, and its last line has an error that only the lifted run shows. */
function findings(path, text, { error, outcomes = [], at, old = "", base = [], head = [], lifted, ...fields } = {}) {
  const line = at ?? text.split("\n").length;
  const hidden = { path, line, code: "E1", message: "Wrong argument.", kind: "type", ...error };
  const check = { name: "types", root: ".", kind: "types", origin: "ci", command: "types" };
  const like = (all) => ran(all.map((each) => ({ ...hidden, ...each })));
  const checks = [{ ...check, head: like(head), base: like(base), lifted: lifted ?? ran([hidden]) }];
  const lines = [text.split("\n").length];
  const trials = outcomes.map((outcome) => ({ path, lines, kind: "value", detail: "", outcome, byNewTests: outcome }));
  const changes = [change(path, old, `${text}\n`)];
  const given = submission({ changes, evidence: evidence({}, { checks, trials }), ...fields });
  return findingsOf(suppressed, given, given);
}
const effects = (...args) => findings(...args).map(({ effect }) => effect);

const IGNORED = "// @ts-ignore\nconst a = b ? f(1) : g(2);";
const RUN = { outcomes: ["noticed"] };

describe("checks/suppressed", () => {
  test("shows the hidden error at the suppression", () => {
    expect(findings("a.ts", IGNORED)).toMatchObject([
      {
        effect: "escalate",
        message: "Without this new suppression, types reports a.ts:2: Wrong argument [E1].",
        span: { path: "a.ts", line: 1, quote: "// @ts-ignore" },
      },
    ]);
  });

  const missing = (name) => ({ ...RUN, error: { kind: "unresolved", message: `Property '${name}' does not exist.` } });
  const OPTIONAL = "try:\n    import fast  # type: ignore\nexcept ImportError:\n    fast = None  # type: ignore";
  const IMPORTS = "from a import b  # type: ignore\nc = b(1)";
  test.each([
    ["style", [], "a.ts", IGNORED, { error: { kind: "style" } }],
    ["an error that head shows anyway", [], "a.ts", IGNORED, { head: [{}] }],
    ["an optional import", [], "a.py", OPTIONAL, { at: 2 }],
    ["what stands in for it", [], "a.py", OPTIONAL],
    ["other code beside it", ["escalate"], "a.py", OPTIONAL.replace("import fast", "f(1)"), { at: 2 }],
    ["a method that a cast hides", ["escalate"], "a.ts", "(a as any).b();", { error: { kind: "unresolved" } }],
    ["another error behind a cast", [], "a.ts", "(a as any).b();", {}],
    ["the base's error", ["note"], "a.ts", IGNORED, { old: "const a = b ? f(1) : g(2);\n", base: [{ line: 1 }] }],
    ["a line that tests run", ["note"], "a.ts", IGNORED, RUN],
    ["a branch that they do not", ["escalate"], "a.ts", IGNORED, { outcomes: ["noticed", "unreached"] }],
    ["a line whose value they ignore", ["escalate"], "a.ts", IGNORED, { outcomes: ["unnoticed"] }],
    ["a whole file", ["escalate"], "a.ts", IGNORED.replace("ignore", "nocheck"), RUN],
    ["a linter's finding", ["escalate"], "a.ts", IGNORED, { ...RUN, error: { kind: "bug" } }],
    ["a possible null", ["escalate"], "a.py", "a = b.c  # type: ignore", { ...RUN, error: { code: "union-attr" } }],
    ["a call that works", ["note"], "a.ts", "// @ts-ignore\nconst a = b.c();", missing("c")],
    ["a read that gives undefined", ["escalate"], "a.ts", "// @ts-ignore\nconst a = b.c ?? 1;", missing("c")],
    ["an import of a file that tests load", ["note"], "a.py", IMPORTS, { ...RUN, at: 1 }],
    ["an import of one that they do not", ["escalate"], "a.py", IMPORTS, { outcomes: ["unreached"], at: 1 }],
    ["a file that the task allows", ["note"], "a.ts", IGNORED, { task: task("Mend it\nAllow: a.ts") }],
  ])("%s: %j", (_, wanted, ...args) => {
    expect(effects(...args)).toEqual(wanted);
  });

  test("a lifted run that could not finish is no pass", () => {
    const lifted = { ...ran([]), trouble: { error: "Out of time.", remedy: "Wait." } };
    expect(effects("a.ts", IGNORED, { lifted })).toEqual(["escalate"]);
  });
});
