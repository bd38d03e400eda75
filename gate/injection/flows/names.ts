import type { SyntaxNode } from "../../syntax/nodes.ts";

const LONGEST_NAME = 200;

/** The first of these fields that the node has: grammars name the same part differently. */
export function partOf(node: SyntaxNode, ...fields: string[]): SyntaxNode | undefined {
  for (const field of fields) {
    const part = node.field(field as never);
    if (part) return part as SyntaxNode;
  }
  return undefined;
}

export const partsOf = (node: SyntaxNode | undefined): SyntaxNode[] =>
  node?.namedChildren().filter((child) => !String(child.kind()).includes("comment")) ?? [];

export const unquote = (literal: string): string => literal.replace(/^[a-z]{0,2}["'`]{1,3}|["'`]{1,3}$/gi, "");
export const joinName = (owner: string, member: string): string => `${owner}.${member}`.slice(-LONGEST_NAME);
export const moduleName = (specifier: string): string => specifier.replace(/^node:/, "").replace(/::|\//g, ".");

/** Each captures a module, and the list of what is taken from it. */
const IMPORTS = [
  /^[ \t]*from (?<module>[\w.]+) import \(?(?<names>[\w, ]{1,300})/gm,
  /\bimport ?(?:\w+, ?)?\{(?<names>[\w\s,]{1,500})\} ?from ?["'](?<module>[\w:/]+)["']/g,
  /\{(?<names>[\w\s,:]{1,500})\} ?= ?(?:require\(["'])?(?<module>[\w:]+)/g,
  /^[ \t]*use (?<module>[\w:]{1,100})::\{?(?<names>[\w, ]{1,300})/gm,
];
const RENAMED_MODULES = [
  /^[ \t]*import (?<module>[\w.]+) as (?<local>\w+)/gm,
  /\bimport (?:\* as )?(?<local>\w+) from ["'](?<module>[\w:]+)["']/g,
  /^(?:import |\t)(?<local>\w+) "(?<module>[\w/]+)"$/gm,
];

/** The full name of everything that a file imports under a short one. */
export function importedNames(text: string): Map<string, string> {
  const found = (patterns: RegExp[]) =>
    patterns.flatMap((each) => [...text.matchAll(each)].map((match) => ({ ...match.groups })));
  const members = found(IMPORTS).flatMap(({ module = "", names = "" }) =>
    names.split(",").map((entry): [string, string] => {
      const [name = "", local = name] = entry.trim().split(/ as |: ?/);
      return [local, joinName(moduleName(module), name)];
    }),
  );
  const modules = found(RENAMED_MODULES).map(({ local = "", module = "" }): [string, string] => [
    local,
    moduleName(module),
  ]);
  return new Map([...members, ...modules]);
}
