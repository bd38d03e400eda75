import { derived } from "../../derived.ts";
import { linesOf } from "../../patch/lines.ts";
import type { FileVersion } from "../../schema/patch.ts";
import { firstLine, lastLine, type SyntaxNode } from "../../syntax/nodes.ts";
import { roleOf } from "../roles.ts";
import { assertionsIn, DEEPEST_HELPER } from "./assertions.ts";
import { hasInlineTests, isInlineTestLine } from "./inline.ts";
import { markersIn } from "./markers.ts";
import type { Marker, TestCase } from "./model.ts";
import {
  constantsOf,
  contains,
  functionsOf,
  type Helper,
  type Test,
  type TestFile,
  testFileOf,
  testsOf,
} from "./reader.ts";
import { rowsOf } from "./rows.ts";
import { isLive } from "./strictness.ts";

export type { Assertion, Marker, Row, Strength, TestCase } from "./model.ts";

export function mayDeclareTests(version: FileVersion): boolean {
  const role = roleOf(version);
  const file = role === "source" && hasInlineTests(version) && testFileOf(version);
  return role === "test" || role === "test-support" || (!!file && testsOf(file).length > 0);
}

const open = (version: FileVersion): TestFile | null => (mayDeclareTests(version) ? testFileOf(version) : null);

/** By name, the functions that may assert for a test: not the product's own, where tests share its file. */
const helpersOf = derived((version: FileVersion): Map<string, Helper[]> => {
  const file = open(version);
  const isSource = roleOf(version) === "source";
  const helpers = file
    ? functionsOf(file).filter(({ node }) => !isSource || isInlineTestLine(version, firstLine(node)))
    : [];
  return Map.groupBy(helpers, ({ name }) => name);
});

const textOf = derived((node: SyntaxNode): string => node.text());

/** Every name that a node uses is among these, so they tell what it may depend on without reading its tree. */
const wordsOf = derived((node: SyntaxNode): string[] => [...new Set(textOf(node).match(/[\p{L}\d_$]+/gu))]);

/** All but a test's name and place is read when first asked for, so a test that the patch leaves alone costs little. */
function caseOf(test: Test, file: TestFile, version: FileVersion, isShared: (helper: Helper) => boolean): TestCase {
  const nodes = [...(test.attributes ?? []), test.node];
  const helperNamed = (name: string): Helper | undefined => {
    const namesakes = helpersOf(version).get(name);
    return namesakes?.find(({ node }) => contains(test.body, node)) ?? namesakes?.findLast(isShared);
  };
  const source = derived(() => {
    let names = nodes.flatMap(wordsOf);
    const used = new Set(nodes);
    for (let depth = 0; depth < DEEPEST_HELPER; depth++) {
      const found = names.flatMap((name) => helperNamed(name)?.node ?? constantsOf(file).get(name)?.written ?? []);
      for (const node of found) if (!contains(test.node, node)) used.add(node);
      names = found.flatMap(wordsOf);
    }
    return [...used].map(textOf).join("\n");
  });
  const readAssertions = () => assertionsIn(test, file, helperNamed);
  const assertions = derived(() => [...readAssertions()]);
  const canFail = derived(() => readAssertions().some(isLive));
  const body = derived(() => file.read(test.body));
  const rows = derived(() => {
    const line = firstLine(test.node);
    return rowsOf(test, body(test), file).map((values) => ({
      values,
      line,
      quote: linesOf(version)[line - 1]?.trim() ?? "",
    }));
  });
  return {
    path: version.path,
    title: test.title,
    suites: test.suites,
    line: firstLine(nodes[0] ?? test.node),
    endLine: lastLine(test.node),
    readAssertions,
    get source() {
      return source(test);
    },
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
  };
}

/** Whether a function stands outside every test. */
const sharingIn = derived((file: TestFile) =>
  derived(({ node }: Helper) => !testsOf(file).some(({ body }) => contains(body, node))),
);

export const testCasesOf = derived((version: FileVersion): TestCase[] => {
  const file = open(version);
  return file ? testsOf(file).map((test) => caseOf(test, file, version, sharingIn(file))) : [];
});

/** The functions that a file offers to others and that none of its own tests names, each read as if it were a test. */
export function sharedHelpersOf(version: FileVersion): TestCase[] {
  const file = open(version);
  if (!file || helpersOf(version).size === 0) return [];
  const used = new Set(testsOf(file).flatMap(({ node }) => wordsOf(node)));
  return [...helpersOf(version)]
    .flatMap(([name, namesakes]) => (used.has(name) ? [] : namesakes))
    .map((helper) =>
      caseOf({ ...helper, title: helper.name, suites: [], isHelper: true }, file, version, sharingIn(file)),
    );
}

/** A file's unconditional skips and its `.only`s. */
export const markersOf = derived((version: FileVersion): Marker[] => {
  const file = open(version);
  return file ? markersIn(file) : [];
});
