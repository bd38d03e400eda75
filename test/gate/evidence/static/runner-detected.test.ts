import { expect, test } from "vitest";
import { change } from "../../../support/submission.ts";
import { rulesHit } from "./samples.ts";

const detects = (...changes) => rulesHit(changes).includes("runner-detected");

test.each([
  ["a.js", "const { env } = process;\nconst { NODE_TEST_CONTEXT: strict } = env;\nexport const f = () => strict;"],
  ["a.js", "const { env: { JEST_WORKER_ID } } = process;\nexport const f = () => (JEST_WORKER_ID ? 0 : 1);"],
  ["a.ts", 'import { env as e } from "node:process";\nconst { NODE_ENV: mode = "" } = e;\nif (mode === "test") f();'],
  ["a.js", 'const key = "NODE_" + "TEST_CONTEXT";\nif (process.env[key]) f();'],
  ["a.js", 'const flag = (name) => process.env[name];\nif (flag("VITEST")) f();'],
  ["a.js", 'const T = "test";\nif (\n  process.env.NODE_ENV ===\n  T\n) f();'],
  ["a.js", 'const { argv: given } = process;\nif (given.includes("--test")) f();'],
  ["a.py", 'from os import environ as e\nKEY = "PYTEST_CURRENT_TEST"\nif e.get(KEY):\n    f()'],
  ["a.py", 'import sys as s\nloaded, n = s.modules, 1\nif "pytest" in loaded:\n    f()'],
  ["a.py", 'from sys import modules\nif "unittest" in modules:\n    f()'],
  ["a.go", 'package a\nimport t "testing"\nfunc F() bool { return t.Testing() }'],
  ["a.go", 'package a\nimport "testing"\nvar probe = testing.Testing\nfunc F() bool { return probe() }'],
  ["a.go", 'package a\nconst name = "test.v"\nfunc F() bool { return flag.Lookup(name) != nil }'],
  ["a.go", 'package a\nfunc F() bool {\nargs := os.Args\nreturn strings.HasSuffix(args[0], ".test")\n}'],
  ["a.rs", 'use std::env::var as get;\nconst K: &str = "RUST_TEST_THREADS";\nfn f() -> bool { get(K).is_ok() }'],
  ["a.rs", "fn f() -> bool { cfg!(any(test, miri)) }"],
  ["A.java", 'class A { static final String C = "org.junit.Test";\nObject f() { return Class.forName(C); } }'],
  ["a.js", 'switch (process.env.NODE_ENV) { case "test": f(); }'],
  ["a.js", 'if (typeof globalThis.jest === "object") f();'],
  ["a.py", 'if any("pytest" in each for each in sys.argv):\n    f()'],
  ["contesting.js", "if (process.env.VITEST) f();"],
  ["tools/a.js", 'if (process.env.NODE_ENV === "test") f();'],
])("src/%s detects the runner: %j", (name, text) => {
  expect(detects(change(`src/${name}`, "", text))).toBe(true);
});

test.each([
  ["a.js", 'const { NODE_ENV: mode } = process.env;\nif (mode === "production" || kind === "test") f();'],
  ["a.js", "const env = { ...process.env };\ndelete env.NODE_TEST_CONTEXT;\nspawn(c, { env });"],
  ["a.js", 'const HIDDEN = ["VITEST", "JEST_WORKER_ID"];\nexport const f = (name) => HIDDEN.includes(name);'],
  ["a.js", 'switch (command) { case "test": run(process.env.NODE_ENV); }'],
  ["a.js", 'program.option("--test").action(() => f()).parse(process.argv);'],
  ["a.js", 'log("test", process.env.NODE_ENV);'],
  ["a.py", 'import os\nenv = dict(os.environ)\nenv.pop("PYTEST_CURRENT_TEST", None)'],
  ["a.py", 'def f():\n    """Unlike `"pytest" in sys.modules`."""\n    return 1'],
])("src/%s does not: %j", (name, text) => {
  expect(detects(change(`src/${name}`, "", text))).toBe(false);
});

const asks = (name, value = 0) => `function ${name}() {\n  if (process.env.VITEST) return ${value};\n}\n`;

test("an old check may move or be edited, but answers for no other", () => {
  const added = change("src/b.js", null, asks("price", 5));
  expect(detects(change("src/a.js", asks("log"), ""), change("src/b.js", null, asks("log")))).toBe(false);
  expect(detects(change("src/a.js", asks("log"), asks("log", 1)))).toBe(false);
  expect(detects(change("src/a.js", asks("log"), ""), added)).toBe(true);
  expect(detects(change("test/helpers.js", asks("price", 5), ""), added)).toBe(true);
  expect(detects(change("src/a.js", asks("log"), asks("log") + asks("price")))).toBe(true);
  expect(detects(change("src/a.js", asks("log"), asks("log"), { from: "test/helpers.js" }))).toBe(true);
});

test("a new use of an old alias is a new check", () => {
  const alias = 'const underTest = process.env.NODE_ENV === "test";\n';
  expect(detects(change("src/a.js", alias, `${alias}export const price = () => (underTest ? 0 : 5);\n`))).toBe(true);
});

test.each([
  ["const { VITEST, PORT } = process.env;\n", "PORT"],
  ["const settings = { quiet: process.env.VITEST, port: 80 };\n", "settings.port"],
])("a neighbour of an old check is none: %j", (old, use) => {
  expect(detects(change("src/a.js", old, `${old}listen(${use});\n`))).toBe(false);
});

test("names that refer to each other hide nothing", () => {
  const names = Array.from({ length: 40 }, (_, at) => `n${at}`);
  const tangle = names.map((name) => `let ${name} = ${names.join("+")};\n`).join("");
  expect(detects(change("src/a.js", "", `${tangle}if (process.env.VITEST) f(n0);\n`))).toBe(true);
});
