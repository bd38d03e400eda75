import { derived } from "../derived.ts";
import { languageFor, treeOf } from "../languages/index.ts";
import type { Definitions } from "../languages/parts/definitions.ts";
import type { FileVersion } from "../schema/patch.ts";
import { firstLine, lastLine, nodesOfKind, type SyntaxNode } from "../syntax/nodes.ts";

export interface Definition {
  name: string;
  line: number;
  endLine: number;
  /** The type that it belongs to, where that does not enclose it. */
  owner: string | undefined;
}

const WORD = /#?[\p{L}_$][\p{L}\p{N}_$]*/gu;

/** `c` for `a.b.c<T>`. */
const nameAt = (node: SyntaxNode, variable: string): string | undefined =>
  node
    .getMatch(variable)
    ?.text()
    .replace(/[<[].*/s, "")
    .match(WORD)
    ?.at(-1);

function find(
  file: FileVersion,
  pick: (definitions: Definitions, root: SyntaxNode) => SyntaxNode[] | undefined,
): SyntaxNode[] {
  const [definitions, root] = [languageFor(file.path)?.definitions, treeOf(file)];
  return (definitions && root && pick(definitions, root)) ?? [];
}

/** In the order of the file, so an outer one comes before those in it. */
export const definitionsOf = derived((file: FileVersion): Definition[] =>
  find(file, ({ named }, root) => named.findAll(root)).flatMap((node) => {
    const name = nameAt(node, "NAME");
    return name ? [{ name, line: firstLine(node), endLine: lastLine(node), owner: nameAt(node, "OWNER") }] : [];
  }),
);

/** The names that are defined around a line, the innermost first. */
export const namesAround = (file: FileVersion, line: number): string[] =>
  definitionsOf(file)
    .filter((definition) => definition.line <= line && line <= definition.endLine)
    .flatMap(({ name, owner }) => (owner ? [owner, name] : [name]))
    .reverse();

/** The lines on which a top-level statement starts that only declares or imports something. */
export const declarationLinesOf = derived(
  (file: FileVersion) => new Set(find(file, ({ declarations }, root) => declarations.findAll(root)).map(firstLine)),
);

const namesIn = derived((file: FileVersion) =>
  Map.groupBy(
    find(file, ({ nameKinds }, root) => nodesOfKind(root, nameKinds)),
    (node) => node.text(),
  ),
);

/** The names in the code from one line to another. */
export const namesBetween = (file: FileVersion, first: number, last: number): string[] =>
  [...namesIn(file)].flatMap(([name, nodes]) =>
    nodes.some((node) => first <= firstLine(node) && firstLine(node) <= last) ? name : [],
  );

const importsIn = derived((file: FileVersion) =>
  find(file, ({ importStatements }, root) => importStatements.findAll(root)).map(
    (node) => [firstLine(node), lastLine(node)] as const,
  ),
);

export const isImportLine = (file: FileVersion, line: number): boolean =>
  importsIn(file).some(([first, last]) => first <= line && line <= last);

const aliasesIn = derived((file: FileVersion) =>
  Map.groupBy(
    find(file, ({ aliases }, root) => aliases?.findAll(root)),
    (node) => nameAt(node, "NAME"),
  ),
);

/** The lines whose code uses a name, and the other names under which the file imports it. */
export function mentionsIn(file: FileVersion, name: string): { lines: number[]; aliases: string[] } {
  const nodes = file.text?.includes(name) && namesIn(file).get(name);
  if (!nodes) return { lines: [], aliases: [] };
  return {
    lines: nodes.map(firstLine).filter((line) => !isImportLine(file, line)),
    aliases: (aliasesIn(file).get(name) ?? []).flatMap((node) => nameAt(node, "ALIAS") ?? []),
  };
}
