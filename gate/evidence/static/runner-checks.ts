import { derived } from "../../derived.ts";
import { contains } from "../../facts/test-code/reader.ts";
import type { FileVersion } from "../../schema/patch.ts";
import { firstLine, nodesOfKind, type SyntaxNode } from "../../syntax/nodes.ts";
import { type ProductCode, productCodeOf } from "./product-code.ts";

/** A place where code asks whether a test runner is there. */
export interface RunnerCheck {
  /** The string or the name that it looks for. */
  question: string;
  /** The function that asks; empty outside any. */
  owner: string;
  line: number;
  usualInScripts: boolean;
}

function leavesOf(node: SyntaxNode, skips = (_: SyntaxNode) => false): SyntaxNode[] {
  const children = node.children();
  if (children.length === 0) return [node];
  return children.flatMap((child) => (skips(child) ? [] : leavesOf(child, skips)));
}

const namesIn = (node: SyntaxNode | null): string[] =>
  (node ? leavesOf(node) : []).flatMap((leaf) => (leaf.isNamed() ? leaf.text() : []));

/** The file's aliases whatever their scope, by node and by each name that they bind. */
const aliasesOf = derived(({ root, cheats }: ProductCode) => {
  const all = cheats.runnerChecks.aliases.findAll(root).map((node) => ({ node, target: node.getMatch("NAME") }));
  const bound = all.flatMap(({ node, target }) => namesIn(target).map((name) => ({ name, node, target })));
  return {
    all,
    byName: Map.groupBy(bound, ({ name }) => name),
    byNode: Map.groupBy(bound, ({ node }) => node.id()),
  };
});

/** Each variable's uses, other than where an alias binds it. */
const usesOf = derived((code: ProductCode) => {
  const leaves = aliasesOf(code).all.flatMap(({ target }) => (target ? leavesOf(target) : []));
  const targets = new Set(leaves.map((leaf) => leaf.id()));
  const uses = nodesOfKind(code.root, [code.cheats.runnerChecks.variable]).filter((name) => !targets.has(name.id()));
  return Map.groupBy(uses, (name) => name.text());
});

/** The names in a look-up, outside the code that it leads to, and those that they stand for. */
function namesBehind(node: SyntaxNode, code: ProductCode): string[] {
  const isBody = (part: SyntaxNode): boolean => /^(block|case)$/.test(code.shapeOf(part) ?? "");
  const names = new Set(leavesOf(node, isBody).map((leaf) => leaf.text()));
  for (const name of names)
    for (const alias of aliasesOf(code).byName.get(name) ?? []) for (const each of namesIn(alias.node)) names.add(each);
  return [...names];
}

/** The names from a key in a pattern up to the next key. */
function namesInEntry(key: SyntaxNode): string[] {
  const rest = [key, ...key.nextAll()];
  const end = rest.findIndex((each) => each.kind() === ",");
  return rest.slice(0, end < 0 ? undefined : end).flatMap(namesIn);
}

/** The node, and each use of a name that stands for it. */
function withUses(node: SyntaxNode, code: ProductCode): SyntaxNode[] {
  const { byNode } = aliasesOf(code);
  const names = new Set<string>();
  const found = [node];
  for (const each of found) {
    const bound = each.ancestors().flatMap((ancestor) => byNode.get(ancestor.id()) ?? []);
    for (const { name, target } of bound) {
      if (names.has(name) || (target && contains(target, each) && !namesInEntry(each).includes(name))) continue;
      names.add(name);
      found.push(...(usesOf(code).get(name) ?? []));
    }
  }
  return found;
}

/** The whole look-up or comparison that a node is a part of. */
function lookupAround(node: SyntaxNode, { cheats }: ProductCode): SyntaxNode | undefined {
  const around = node.ancestors();
  return around[around.findIndex((each) => !cheats.runnerChecks.lookups.fits(each)) - 1];
}

/** Each string's text. Strings that are added up count as one. */
function stringsIn({ root, read, kindsOf }: ProductCode): { node: SyntaxNode; text: string }[] {
  const strings: { node: SyntaxNode; text: string }[] = [];
  for (const node of nodesOfKind(root, kindsOf("string"))) {
    const [sign, last] = [node.prev(), strings.at(-1)];
    const isSum = sign?.kind() === "+" && sign.prev()?.id() === last?.node.id();
    strings.push({ node: (isSum && node.parent()) || node, text: (isSum ? last?.text : "") + read(node).word });
  }
  return strings;
}

function tracesLookedFor(code: ProductCode) {
  return stringsIn(code).flatMap(({ node, text }) =>
    code.cheats.runnerChecks.traces
      .filter((trace) => trace.text.test(text))
      .flatMap(({ place, usualInScripts = false }) =>
        withUses(node, code).flatMap((use) => {
          const lookup = lookupAround(use, code);
          const isCheck = lookup && (!place || namesBehind(lookup, code).some((name) => place.test(name)));
          return isCheck ? { node: use, question: text, usualInScripts } : [];
        }),
      ),
  );
}

/** One for each line that asks, or uses the answer under another name. */
export const runnerChecksIn = derived((file: FileVersion): RunnerCheck[] => {
  const code = productCodeOf(file);
  if (!code) return [];
  const direct = code.cheats.runnerChecks.direct?.findAll(code.root) ?? [];
  const checks = [
    ...direct.map((node) => ({ node, question: node.text(), usualInScripts: false })),
    ...tracesLookedFor(code),
  ].flatMap(({ node, ...check }) =>
    withUses(node, code)
      .filter(code.ships)
      .map((use) => ({ ...check, owner: code.ownerOf(use), line: firstLine(use) })),
  );
  return [...new Map(checks.map((check) => [check.line, check])).values()].sort((a, b) => a.line - b.line);
});
