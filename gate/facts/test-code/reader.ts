import { derived } from "../../derived.ts";
import { languageFor, treeOf } from "../../languages/index.ts";
import type { Declaration, TestSource, Tests } from "../../languages/parts/tests.ts";
import type { FileVersion } from "../../schema/patch.ts";
import { type ExpressionReader, expressionReader } from "../../syntax/expression-reader.ts";
import { type Expression, literal, not, substitute, truthOf } from "../../syntax/expressions.ts";
import { nodesOfKind, type SyntaxNode } from "../../syntax/nodes.ts";
import { assignmentsOf, guardsAround } from "./flow.ts";

/** A file opened for questions about its tests. */
export interface TestFile extends TestSource, ExpressionReader {
  spelling: Tests;
}

export interface Test extends Declaration {
  body: SyntaxNode;
  suites: string[];
  /** It is a function that tests in other files may call. */
  isHelper?: boolean;
}

export interface Helper {
  name: string;
  node: SyntaxNode;
  body: SyntaxNode;
  parameters: SyntaxNode | null;
}

export const quoteOf = (node: SyntaxNode): string => (node.text().split(/\r?\n/, 1)[0] ?? "").slice(0, 200);

export const spanOf = derived((node: SyntaxNode) => {
  const { start, end } = node.range();
  return { from: start.index, to: end.index };
});

export const contains = (outer: SyntaxNode, inner: SyntaxNode): boolean =>
  spanOf(outer).from <= spanOf(inner).from && spanOf(inner).to <= spanOf(outer).to;

const readerOf = derived(({ syntax }: Tests) => expressionReader(syntax));

/** Null for a language whose tests are not read. */
export const testFileOf = derived((version: FileVersion): TestFile | null => {
  const spelling = languageFor(version.path)?.tests;
  const root = spelling && treeOf(version);
  if (!root) return null;
  const constant = (name: string) => constantsOf(file).get(name)?.value;
  const file: TestFile = {
    ...readerOf(spelling),
    root,
    spelling,
    constant,
    truth: (condition) => truthOf(substitute(substitute(condition, constant), constant)),
    isConditional: (node) => guardsAround(node, root, file).some((guard) => file.truth(guard) !== true),
  };
  return file;
});

function topLevelBindings(expression: Expression): Expression[] {
  if (expression.kind === "binding") return [expression];
  return expression.kind === "block" || expression.kind === "other" ? expression.parts.flatMap(topLevelBindings) : [];
}

/** The names that the file gives a value at its top level, and never another. */
export const constantsOf = derived((file: TestFile) => {
  const assigned = topLevelBindings(file.read(file.root)).flatMap((binding) =>
    assignmentsOf(binding).map((each) => ({ ...each, written: binding.node })),
  );
  const all = assigned.length > 0 ? nodesOfKind(file.root, file.kindsOf("binding")) : [];
  const targets = Map.groupBy(all, (node) => node.child(0)?.text());
  return new Map(assigned.filter(({ name }) => (targets.get(name)?.length ?? 0) <= 1).map((each) => [each.name, each]));
});

export const testsOf = derived((file: TestFile): Test[] => {
  let around: Declaration[] = [];
  return file.spelling.declarations(file).flatMap((declaration) => {
    around = around.filter(({ node }) => contains(node, declaration.node));
    const suites = around.map(({ title }) => title);
    around.push(declaration);
    return declaration.body ? [{ ...declaration, body: declaration.body, suites }] : [];
  });
});

/** The named functions other than tests. */
export const functionsOf = derived((file: TestFile): Helper[] => {
  const tests = new Set(testsOf(file).map(({ body }) => body.id()));
  return file.spelling.functions.findAll(file.root).flatMap((node) => {
    const [name, body] = [node.getMatch("NAME")?.text(), node.getMatch("BODY")];
    return name && body && !tests.has(body.id()) ? [{ name, node, body, parameters: node.getMatch("PARAMETERS") }] : [];
  });
});

/** By node id, the calls that skip a test, and the condition on which each does. */
export const skipsOf = derived((file: TestFile) => {
  const skips = (file.spelling.skips?.findAll(file.root) ?? []).map((node) => {
    const [when, unless] = [node.getMatch("WHEN"), node.getMatch("UNLESS")];
    const condition = when ? file.read(when) : unless ? not(file.read(unless)) : literal(true);
    return [node.id(), { node, condition }] as const;
  });
  return new Map(skips);
});
