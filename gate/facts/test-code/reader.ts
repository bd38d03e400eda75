import { derived } from "../../derived.ts";
import { go } from "../../languages/go/dialect.ts";
import { treeOf } from "../../languages/index.ts";
import { java } from "../../languages/java/dialect.ts";
import { javascript } from "../../languages/javascript/dialect.ts";
import { python } from "../../languages/python/dialect.ts";
import { rust } from "../../languages/rust/dialect.ts";
import type { FileVersion } from "../../schema/patch.ts";
import type { SyntaxNode } from "../../syntax/nodes.ts";
import { type Language, languageOf } from "../../syntax/parse.ts";
import { truthOf } from "./constants.ts";
import { type Declaration, type Dialect, kindOf, type Reader } from "./dialect.ts";
import { isUnconditional, mayReturnBefore } from "./flow.ts";
import { type Binding, bindingsOf, expand } from "./scope.ts";
import { tokenise } from "./tokens.ts";

const DIALECTS: Record<Language, Dialect> = { javascript, python, go, rust, java };
const HOLDS_CONSTANTS =
  /^(export_statement|expression_statement|(lexical|variable|const|var|field|class)_declaration|class_body)$/;

export interface TestFile extends Reader {
  dialect: Dialect;
  tests: Declaration[];
  /** The names that the file's top level gives a value once and never another. */
  constants: Map<string, Binding[]>;
}

function topLevel(node: SyntaxNode, kinds: string[]): SyntaxNode[] {
  return node.children().flatMap((child) => {
    const kind = kindOf(child);
    if (kinds.includes(kind)) return [child];
    return HOLDS_CONSTANTS.test(kind) ? topLevel(child, kinds) : [];
  });
}

function constantsOf(text: string, dialect: Dialect, reader: Reader): Map<string, Binding[]> {
  const assigned = Map.groupBy(text.matchAll(/\b(\w+) ?[|&+]?=(?![=>])/g), ([, name]) => name);
  const bindings = topLevel(reader.root, dialect.kinds.bindings).flatMap((node) => bindingsOf(node, reader));
  const fixed = bindings.filter(({ name }) => (assigned.get(name)?.length ?? 0) <= 1);
  return new Map(fixed.map((binding) => [binding.name, [{ ...binding, end: 0 }]]));
}

/** A file opened for questions about its tests. Null for a language that has no dialect. */
export const testFileOf = derived((file: FileVersion): TestFile | null => {
  const language = languageOf(file.path);
  const root = treeOf(file);
  if (!language || !root) return null;
  const dialect = DIALECTS[language];
  const reader: TestFile = {
    root,
    dialect,
    tests: [],
    constants: new Map(),
    tokens: (node) => tokenise(node?.text() ?? "", language),
    truth: (condition) => truthOf(expand(condition, reader.constants, 0)),
    alwaysRuns: (node, scope) => isUnconditional(node, scope, reader) && !mayReturnBefore(node, scope, dialect),
  };
  reader.constants = constantsOf(file.text ?? "", dialect, reader);
  reader.tests = dialect.declarations(reader);
  return reader;
});
