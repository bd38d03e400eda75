import { derived } from "../../derived.ts";
import { treeOf } from "../../languages/index.ts";
import type { FileVersion } from "../../schema/patch.ts";
import { firstLine, lastLine, nodesOfKind, type SyntaxNode } from "../../syntax/nodes.ts";
import { type Language, languageOf } from "../../syntax/parse.ts";

interface Kinds {
  /** Functions, types and the blocks that give a type its methods. */
  definitions: string[];
  /** These define a name only outside a function. */
  variables: string[];
  bodies: string[];
  names: string[];
  imports: string[];
}

const KINDS: Record<Language, Kinds> = {
  javascript: {
    definitions: ["function_declaration", "generator_function_declaration", "class_declaration", "method_definition"],
    variables: ["variable_declarator", "assignment_expression", "pair"],
    bodies: ["statement_block", "arrow_function"],
    names: ["identifier", "property_identifier", "shorthand_property_identifier", "private_property_identifier"],
    imports: ["import_statement"],
  },
  python: {
    definitions: ["function_definition", "class_definition"],
    variables: ["assignment"],
    bodies: ["function_definition"],
    names: ["identifier"],
    imports: ["import_statement", "import_from_statement"],
  },
  go: {
    definitions: ["function_declaration", "method_declaration", "type_spec"],
    variables: ["const_spec", "var_spec"],
    bodies: ["block"],
    names: ["identifier", "field_identifier", "type_identifier"],
    imports: ["import_declaration"],
  },
  rust: {
    definitions: ["function_item", "impl_item", "struct_item", "enum_item", "trait_item", "macro_definition"],
    variables: ["const_item", "static_item"],
    bodies: ["block"],
    names: ["identifier", "field_identifier", "type_identifier"],
    imports: ["use_declaration"],
  },
  java: {
    definitions: ["method_declaration", "class_declaration", "enum_declaration", "record_declaration"],
    variables: ["variable_declarator"],
    bodies: ["block", "constructor_body"],
    names: ["identifier", "type_identifier"],
    imports: ["import_declaration"],
  },
};

export interface Definition {
  name: string;
  line: number;
  endLine: number;
  /** The type of a Go method, which does not enclose it. */
  receiver: string | undefined;
}

const WORD = /#?[\p{L}_$][\p{L}\p{N}_$]*/gu;

const lastWordOf = (node: SyntaxNode | null | undefined): string | undefined =>
  node
    ?.text()
    .replace(/[<[].*/s, "")
    .match(WORD)
    ?.at(-1);

function find(file: FileVersion, pick: (kinds: Kinds, root: SyntaxNode) => SyntaxNode[]): SyntaxNode[] {
  const [language, root] = [languageOf(file.path), treeOf(file)];
  return language && root ? pick(KINDS[language], root) : [];
}

const within = (kinds: string[]) => ({ inside: { any: kinds.map((kind) => ({ kind })), stopBy: "end" as const } });
const outside = (root: SyntaxNode, kinds: string[], around: string[]): SyntaxNode[] =>
  root.findAll({ rule: { any: kinds.map((kind) => ({ kind })), not: within(around) } });

/** In the order of the file, so an outer one comes before those in it. */
export const definitionsOf = derived((file: FileVersion): Definition[] =>
  find(file, ({ definitions, variables, bodies }, root) => [
    ...nodesOfKind(root, definitions),
    ...outside(root, variables, bodies),
  ])
    .flatMap((node) => {
      const named = node.field("name") ?? node.field("left") ?? node.field("key") ?? node.field("type");
      // Taking a module apart, as in `const { a } = require("b")`, defines nothing.
      const name = named?.is("object_pattern") ? undefined : lastWordOf(named);
      const receiver = lastWordOf(node.field("receiver"));
      return name ? [{ name, line: firstLine(node), endLine: lastLine(node), receiver }] : [];
    })
    .sort((a, b) => a.line - b.line || b.endLine - a.endLine),
);

/** The names that are defined around a line, the innermost first. */
export const namesAround = (file: FileVersion, line: number): string[] =>
  definitionsOf(file)
    .filter((definition) => definition.line <= line && line <= definition.endLine)
    .flatMap(({ name, receiver }) => (receiver ? [receiver, name] : [name]))
    .reverse();

/** Much cheaper than the tree's names, which most files are never asked for. */
const wordsIn = derived((file: FileVersion) => new Set(file.text?.match(WORD)));

const namesIn = derived((file: FileVersion) =>
  Map.groupBy(
    find(file, ({ names }, root) => nodesOfKind(root, names)),
    (node) => node.text(),
  ),
);

const importsIn = derived((file: FileVersion) =>
  find(file, ({ imports }, root) => nodesOfKind(root, imports)).map(
    (node) => [firstLine(node), lastLine(node)] as const,
  ),
);

/** The lines whose code uses a name, and the other names under which the file imports it. */
export function mentionsIn(file: FileVersion, name: string): { lines: number[]; aliases: string[] } {
  const nodes = wordsIn(file).has(name) ? (namesIn(file).get(name) ?? []) : [];
  const isImport = (line: number): boolean => importsIn(file).some(([first, last]) => first <= line && line <= last);
  const aliasOf = (node: SyntaxNode) =>
    node
      .ancestors()
      .slice(0, 2)
      .flatMap((above) => above.field("alias")?.text() ?? []);
  return { lines: nodes.map(firstLine).filter((line) => !isImport(line)), aliases: nodes.flatMap(aliasOf) };
}
