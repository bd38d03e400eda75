import { derived } from "../../derived.ts";
import { linesOf } from "../../patch/lines.ts";
import type { FileVersion } from "../../schema/patch.ts";
import { firstLine, lastLine, nodesOfKind, type SyntaxNode } from "../../syntax/nodes.ts";
import { roleOf } from "../roles.ts";
import { assertionReader, DEEPEST_HELPER, type Helpers } from "./assertions.ts";
import { type Declaration, kindOf, nameOf } from "./dialect.ts";
import { isInlineTestLine } from "./inline.ts";
import type { Assertion, Marker, TestCase } from "./model.ts";
import { type TestFile, testFileOf } from "./reader.ts";
import { rowsOf } from "./rows.ts";
import { isLive } from "./strictness.ts";

export type { Assertion, Marker, Row, Strength, TestCase } from "./model.ts";

const RUST_TEST = /#\[\s*(\w+::)*(test|rstest|test_case)\b/;
/** Every dialect's markers have one of these in them. */
const MAY_MARK =
  /skip|only|todo|xfail|\.fail(s|ing)\b|failure|fixme|pending|\b[xf](test|it|specify|describe|suite|context)\b|\.(run)?if\(|__test__|build\s|ignore|cfg\s*\((?!test\))|disabled|enabled|assume|abort/i;
const CHECKS_OR_GIVES_ROWS = /^_?(check|verify|ensure)|assert|expect|require|\bt\.|\bStream\b/;

export function mayDeclareTests(file: FileVersion): boolean {
  const role = roleOf(file);
  const hasInlineTests = role === "source" && file.path.endsWith(".rs") && RUST_TEST.test(file.text ?? "");
  return role === "test" || role === "test-support" || hasInlineTests;
}

const open = (file: FileVersion): TestFile | null => (mayDeclareTests(file) ? testFileOf(file) : null);

/** The named functions other than tests, and other than the product's own where tests share its file. */
const functionsOf = derived((version: FileVersion): Helpers => {
  const file = open(version);
  const functions: Helpers = new Map();
  if (!file) return functions;
  const tests = new Set(file.tests.map(({ body }) => body.id()));
  const isSource = roleOf(version) === "source";
  for (const fn of nodesOfKind(file.root, file.dialect.kinds.functions)) {
    if (tests.has(fn.field("body")?.id() ?? 0)) continue;
    const holder = file.dialect.language === "javascript" ? fn.parent() : null;
    const name = holder && kindOf(holder) === "variable_declarator" ? nameOf(holder) : nameOf(fn);
    if (name && (!isSource || isInlineTestLine(version, firstLine(fn)))) functions.set(name, fn);
  }
  return functions;
});

const textOf = derived((node: SyntaxNode): string => node.text());

const helpersOf = (version: FileVersion): Helpers =>
  new Map(
    functionsOf(version)
      .entries()
      .filter(([name, fn]) => CHECKS_OR_GIVES_ROWS.test(name + textOf(fn))),
  );

const wordsIn = (text: string): string[] => text.match(/\w+/g) ?? [];
const wordsOf = derived((helper: SyntaxNode): string[] => [...new Set(wordsIn(textOf(helper)))]);

function sourceOf(test: Declaration, file: TestFile, helpers: Helpers): string {
  const text = [...(test.attributes ?? []), test.node].map((node) => node.text()).join("\n");
  let names = new Set(helpers.size + file.constants.size > 0 ? wordsIn(text) : []);
  const constants = [...names].flatMap((name) => file.constants.get(name)?.[0]?.value.join(" ") ?? []);
  const used = new Set<SyntaxNode>();
  for (let depth = 0; depth < DEEPEST_HELPER; depth++) {
    const called = [...names].flatMap((name) => helpers.get(name) ?? []).filter((helper) => !used.has(helper));
    for (const helper of called) used.add(helper);
    names = new Set(called.flatMap(wordsOf));
  }
  return [text, ...constants, ...used.values().map(textOf)].join("\n");
}

/** Assertions and rows are read when first asked for, and only as far as the question needs. */
function casesOf(declarations: Declaration[], file: TestFile, version: FileVersion): TestCase[] {
  if (declarations.length === 0) return [];
  const helpers = helpersOf(version);
  const assertionsIn = assertionReader(file, helpers);
  const read = new Map<Declaration, Assertion[]>();
  const assertions = (test: Declaration): Assertion[] =>
    read.get(test) ?? read.set(test, [...assertionsIn(test)]).get(test) ?? [];
  const canFail = derived((test: Declaration) => (read.get(test)?.values() ?? assertionsIn(test)).some(isLive));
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
    get canFail() {
      return canFail(test);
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

/** The functions that a file offers to others and that none of its own tests names, each read as if it were a test. */
export function sharedHelpersOf(version: FileVersion): TestCase[] {
  const file = open(version);
  if (!file || functionsOf(version).size === 0) return [];
  const used = new Set(file.tests.flatMap(({ node }) => wordsIn(node.text())));
  const declarations = functionsOf(version)
    .entries()
    .flatMap(([title, node]) => {
      const body = node.field("body");
      return body && !used.has(title) ? [{ title, suites: [], node, body }] : [];
    });
  return casesOf([...declarations], file, version);
}

/** A file's unconditional skips and its `.only`s. */
export const markersOf = derived((version: FileVersion): Marker[] => {
  const file = MAY_MARK.test(version.text ?? "") ? open(version) : null;
  return file?.dialect.markers(file, file.tests) ?? [];
});
