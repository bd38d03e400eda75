import { derived } from "../../derived.ts";
import { linesOf } from "../../patch/lines.ts";
import { roleOf } from "../../patch/roles.ts";
import type { FileVersion } from "../../schema/patch.ts";
import { firstLine, lastLine, nodesOfKind } from "../../syntax/parse.ts";
import { assertionsIn, type Helpers } from "./assertions.ts";
import { type Declaration, kindOf, nameOf } from "./dialect.ts";
import type { Marker, Row, TestCase } from "./model.ts";
import { type TestFile, testFileOf } from "./reader.ts";
import { bindingsIn } from "./scope.ts";
import { split, type Tokens, valuesIn } from "./tokens.ts";

export type { Assertion, Marker, Row, Strength, TestCase } from "./model.ts";

const RUST_TEST = /#\[\s*(\w+::)*(test|rstest|test_case)\b/;

function open(file: FileVersion): TestFile | null {
  const role = roleOf(file.path);
  const hasInlineTests = role === "source" && file.path.endsWith(".rs") && RUST_TEST.test(file.text ?? "");
  return role === "test" || role === "test-support" || hasInlineTests ? testFileOf(file) : null;
}

function helpersOf(file: TestFile): Helpers {
  const tests = new Set(file.tests.map(({ body }) => body.id()));
  const helpers: Helpers = new Map();
  for (const fn of nodesOfKind(file.root, file.dialect.kinds.functions)) {
    const holder = fn.parent();
    const name = holder && kindOf(holder) === "variable_declarator" ? nameOf(holder) : nameOf(fn);
    if (!name || tests.has(fn.field("body")?.id() ?? 0)) continue;
    if (/assert|expect|require|\bt\./.test(fn.text())) helpers.set(name, fn);
  }
  return helpers;
}

/** The entries of the bracketed list that ends `table`. */
function entriesOf(table: Tokens): Tokens[] {
  let depth = 0;
  const start = table.findLastIndex((token) => {
    depth += Number(/^[)\]}]$/.test(token)) - Number(/^[([{]$/.test(token));
    return depth === 0;
  });
  const inner = table.slice(start + 1, -1);
  if (inner.length === 0)
    return /^(items|entries|iter|into_iter)$/.test(table[start - 1] ?? "") ? entriesOf(table.slice(0, start - 2)) : [];
  if (table[start - 1] === "entries") return entriesOf(inner);
  return table[start] === "(" && start > 0 && !/^(of|asList)$/.test(table[start - 1] ?? "") ? [] : split(inner, ",");
}

function rowsOf(test: Declaration, file: TestFile, lines: string[]): Row[] {
  const tables = file.dialect.tables(test, file);
  if (tables.length === 0) return [];
  const locals = bindingsIn(test.body, file.dialect, file);
  const named = ([name = "", ...rest]: Tokens): Tokens[] =>
    (locals.get(name) ?? file.constants.get(name))?.map(({ value }) => [...value, ...rest]) ?? [[name, ...rest]];
  const line = firstLine(test.node);
  const rows = tables.flatMap(named).flatMap(entriesOf).map(valuesIn);
  return rows
    .filter((values) => values.length > 0)
    .map((values) => ({ values, line, quote: lines[line - 1]?.trim() ?? "" }));
}

function sourceOf(test: Declaration, file: TestFile, helpers: Helpers): string {
  const text = [...(test.attributes ?? []), test.node].map((node) => node.text()).join("\n");
  const used = [...new Set(text.match(/\w+/g))].flatMap(
    (name) => helpers.get(name)?.text() ?? file.constants.get(name)?.[0]?.value.join(" ") ?? [],
  );
  return [text, ...used].join("\n");
}

/** The tests in a file. Assertions and rows are read when first asked for, as most of a file's tests are untouched. */
export const testCasesOf = derived((version: FileVersion): TestCase[] => {
  const file = open(version);
  if (!file?.tests.length) return [];
  const helpers = helpersOf(file);
  const assertions = derived((test: Declaration) => assertionsIn(test.body, file, helpers));
  const rows = derived((test: Declaration) => rowsOf(test, file, linesOf(version)));
  const body = derived((test: Declaration) => file.tokens(test.body).join(" "));
  return file.tests.map((test) => ({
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
});

/** A file's unconditional skips and its `.only`s. */
export const markersOf = derived((version: FileVersion): Marker[] => {
  const file = open(version);
  return file?.dialect.markers(file, file.tests) ?? [];
});
