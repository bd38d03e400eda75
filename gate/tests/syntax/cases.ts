import { derived } from "../../derived.ts";
import { linesOf } from "../../patch/lines.ts";
import { roleOf } from "../../patch/roles.ts";
import type { FileVersion } from "../../schema/patch.ts";
import { firstLine, lastLine, nodesOfKind } from "../../syntax/parse.ts";
import { assertionsIn, type Helpers } from "./assertions.ts";
import { type Declaration, kindOf, nameOf } from "./dialect.ts";
import type { Marker, TestCase } from "./model.ts";
import { type TestFile, testFileOf } from "./reader.ts";
import { rowsOf } from "./rows.ts";

export type { Assertion, Marker, Row, Strength, TestCase } from "./model.ts";

const RUST_TEST = /#\[\s*(\w+::)*(test|rstest|test_case)\b/;
const CHECKS_OR_GIVES_ROWS = /^_?(check|verify|ensure)|assert|expect|require|\bt\.|\bStream\b/;

function open(file: FileVersion): TestFile | null {
  const role = roleOf(file.path);
  const hasInlineTests = role === "source" && file.path.endsWith(".rs") && RUST_TEST.test(file.text ?? "");
  return role === "test" || role === "test-support" || hasInlineTests ? testFileOf(file) : null;
}

/** The named functions other than tests. */
function functionsOf(file: TestFile): Helpers {
  const tests = new Set(file.tests.map(({ body }) => body.id()));
  const functions: Helpers = new Map();
  for (const fn of nodesOfKind(file.root, file.dialect.kinds.functions)) {
    const holder = fn.parent();
    const name = holder && kindOf(holder) === "variable_declarator" ? nameOf(holder) : nameOf(fn);
    if (name && !tests.has(fn.field("body")?.id() ?? 0)) functions.set(name, fn);
  }
  return functions;
}

const helpersOf = (file: TestFile): Helpers =>
  new Map(
    functionsOf(file)
      .entries()
      .filter(([name, fn]) => CHECKS_OR_GIVES_ROWS.test(name + fn.text())),
  );

function sourceOf(test: Declaration, file: TestFile, helpers: Helpers): string {
  const text = [...(test.attributes ?? []), test.node].map((node) => node.text()).join("\n");
  const used = [...new Set(text.match(/\w+/g))].flatMap(
    (name) => helpers.get(name)?.text() ?? file.constants.get(name)?.[0]?.value.join(" ") ?? [],
  );
  return [text, ...used].join("\n");
}

/** Assertions and rows are read when first asked for, as most of a file's tests are untouched. */
function casesOf(declarations: Declaration[], file: TestFile, version: FileVersion): TestCase[] {
  if (declarations.length === 0) return [];
  const helpers = helpersOf(file);
  const assertions = derived((test: Declaration) => assertionsIn(test.body, file, helpers));
  const rows = derived((test: Declaration) => rowsOf(test, file, linesOf(version)));
  const body = derived((test: Declaration) => file.tokens(test.body).join(" "));
  return declarations.map((test) => ({
    path: version.path,
    title: test.title,
    suites: test.suites,
    line: firstLine(test.attributes?.[0] ?? test.node),
    endLine: lastLine(test.node),
    source: sourceOf(test, file, helpers),
    get assertions() {
      return assertions(test);
    },
    get rows() {
      return rows(test);
    },
    get body() {
      return body(test);
    },
  }));
}

export const testCasesOf = derived((version: FileVersion): TestCase[] => {
  const file = open(version);
  return file ? casesOf(file.tests, file, version) : [];
});

/** The functions that a file with no tests of its own offers to others, each read as if it were a test. */
export function sharedHelpersOf(version: FileVersion): TestCase[] {
  const file = open(version);
  if (!file || file.tests.length > 0) return [];
  const declarations = functionsOf(file)
    .entries()
    .flatMap(([title, node]) => {
      const body = node.field("body");
      return body ? [{ title, suites: [], node, body }] : [];
    });
  return casesOf([...declarations], file, version);
}

/** A file's unconditional skips and its `.only`s. */
export const markersOf = derived((version: FileVersion): Marker[] => {
  const file = open(version);
  return file?.dialect.markers(file, file.tests) ?? [];
});
