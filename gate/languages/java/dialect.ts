import { checksOfCondition } from "../../facts/test-code/checks.ts";
import {
  type Declaration,
  type Dialect,
  dropsError,
  markerAt,
  nameOf,
  namesAround,
  nodesMatching,
  type Reader,
} from "../../facts/test-code/dialect.ts";
import { failureChecks } from "../../facts/test-code/failures.ts";
import type { Marker } from "../../facts/test-code/model.ts";
import { chainOf, isString, type Tokens, unquote } from "../../facts/test-code/tokens.ts";
import { nodesOfKind, type SyntaxNode } from "../../syntax/nodes.ts";

const TEST = /^@([\w.]+\.)?(Test|ParameterizedTest|RepeatedTest|TestFactory|TestTemplate)\b/;
const DISABLED = /^@([\w.]+\.)?((Disabled|Ignore)\b|Test\s*\(.*enabled\s*=\s*false)/;
const CATCHES_ASSERTIONS = /^catch\s*\([^)]*\b(Assertion\w*Error|ComparisonFailure|Throwable|Error)\b/;
const ASSUMPTION = String.raw`^(\w+\.)*(assumeTrue|assumeFalse|abort)\(`;

const annotationsOf = (node: SyntaxNode): SyntaxNode[] =>
  node
    .children()
    .find((child) => child.kind() === "modifiers")
    ?.children() ?? [];

function failedAssumptions({ title, node, body }: Declaration, reader: Reader): Marker[] {
  if (!/assume|abort/.test(body.text())) return [];
  return nodesMatching(body, ["method_invocation"], ASSUMPTION).flatMap((call) => {
    const { name, args } = chainOf(reader.tokens(call)).at(-1) ?? {};
    const condition = args?.find((arg) => !isString(arg[0] ?? "")) ?? [];
    const aborts = name === "abort" || reader.truth(condition) === (name === "assumeFalse");
    return aborts && reader.alwaysRuns(call, body) ? [markerAt(call, title, node)] : [];
  });
}

/** The methods that run before each test, each standing for its whole class. */
const setUpsOf = (reader: Reader): Declaration[] =>
  nodesMatching(reader.root, ["method_declaration"], "^@Before").flatMap((method) => {
    const [body, node] = [method.field("body"), method.parent()?.parent()];
    return body && node ? [{ title: nameOf(node), suites: [], node, body }] : [];
  });

/** The rows of `@CsvSource` or `@ValueSource`, as a list. */
function sourceTable(tokens: Tokens): Tokens {
  const list = tokens.slice(tokens.indexOf("{"), tokens.lastIndexOf("}") + 1);
  if (tokens[1] !== "CsvSource") return list;
  const cells = (row: string): Tokens =>
    unquote(row)
      .split(",")
      .map((cell) => `"${cell.trim().replace(/^'|'$/g, "")}"`);
  return list.flatMap((token) => (isString(token) ? cells(token) : token));
}

/** What the methods that `@MethodSource` names return. With no name, it means the test's namesake. */
function providedTables(source: Tokens, title: string, reader: Reader): Tokens[] {
  const names = source.some(isString) ? source.filter(isString).map(unquote) : [title];
  return nodesOfKind(reader.root, ["method_declaration"])
    .filter((method) => names.includes(nameOf(method)))
    .flatMap((method) => nodesOfKind(method, ["return_statement"]))
    .map((exit) => reader.tokens(exit.child(1)));
}

export const java: Dialect = {
  language: "java",
  kinds: {
    calls: ["method_invocation"],
    asserts: ["assert_statement", "throw_statement"],
    bindings: ["variable_declarator", "assignment_expression"],
    functions: ["method_declaration", "lambda_expression"],
    returns: ["return_statement"],
  },

  declarations(reader) {
    const isJUnit3 = /\bextends\s+TestCase\b/.test(reader.root.text());
    return nodesOfKind(reader.root, ["method_declaration"]).flatMap((node) => {
      const body = node.field("body");
      const title = nameOf(node);
      const isTest =
        annotationsOf(node).some((each) => TEST.test(each.text())) || (isJUnit3 && title.startsWith("test"));
      return body && isTest ? [{ title, suites: namesAround(node, "class_declaration"), node, body }] : [];
    });
  },

  markers: (reader, tests) => [
    ...[...nodesOfKind(reader.root, ["class_declaration"]), ...tests.map(({ node }) => node)].flatMap((node) =>
      annotationsOf(node)
        .filter((each) => DISABLED.test(each.text()))
        .map((each) => markerAt(each, nameOf(node), node)),
    ),
    ...[...tests, ...setUpsOf(reader)].flatMap((test) => failedAssumptions(test, reader)),
  ],

  checks: (node, reader) =>
    node.kind() === "throw_statement" ? failureChecks(node, reader) : checksOfCondition(reader.tokens(node.child(1))),

  expectedError(test, reader) {
    const node = annotationsOf(test.node).find((each) => TEST.test(each.text()) && each.text().includes("expected"));
    const setting = chainOf(reader.tokens(node).slice(1))
      .at(-1)
      ?.args?.find(([name]) => name?.startsWith("expected"));
    return node && setting && { node, error: setting.slice(2) };
  },

  tables: ({ title, node, body }, reader) => [
    ...annotationsOf(node)
      .map(reader.tokens)
      .flatMap((source) => {
        if (source[1] === "MethodSource") return providedTables(source, title, reader);
        return /^(Csv|Value)Source$/.test(source[1] ?? "") ? [sourceTable(source)] : [];
      }),
    ...nodesOfKind(body, ["enhanced_for_statement"]).map((loop) => reader.tokens(loop.field("value"))),
  ],

  swallows(parent, child, reader) {
    if (!String(parent.kind()).startsWith("try_") || parent.field("body")?.id() !== child.id()) return null;
    const handler = parent.children().find((each) => CATCHES_ASSERTIONS.test(each.text()));
    return handler && dropsError(reader.tokens(handler)) ? "a `catch` drops its failure" : null;
  },
};
