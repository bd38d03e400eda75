import { kindOf, nodesOfKind, type SyntaxNode } from "../../syntax/nodes.ts";
import { binding, childrenOfKind, partsOf, withPreambles } from "../outlines.ts";
import type { Binding, Link, Outline, Signature, Visibility } from "../parts/public-names.ts";

const HIDDEN = /^#\[(doc\(hidden\)|cfg\(test\))\]/m;
const MODULE_PATH = /^#\[path\s*=\s*"([^"]+)"/m;

const DERIVES = /\bderive\(([^)]*)\)/g;
/** Callers rely on these. Another trait may be private, or come from a derive of another name. */
const COMMON_TRAIT = /^(Clone|Copy|Debug|Default|(Partial)?(Eq|Ord)|Hash|Serialize|Deserialize)$/;

/** The traits that a type implements count among its members. */
const traitsAt = (node: SyntaxNode, paths: string[]): Binding[] =>
  paths
    .map((path) => path.replace(/<.*/s, "").replace(/.*::/s, "").trim())
    .flatMap((name) => (COMMON_TRAIT.test(name) ? binding(node, "public", { name }) : []));

function visibilityOf(item: SyntaxNode, preamble: string, isImplied = false): Visibility {
  if (!isImplied && childrenOfKind(item, "visibility_modifier")[0]?.text() !== "pub") return "private";
  return HIDDEN.test(preamble) ? "unlisted" : "public";
}

/** `crate`, `self` and `super` say where a path starts. */
function linkOf(path: string[]): Link {
  const start = path.filter((name) => name === "crate" || name === "super");
  return { from: start.join("::") || undefined, names: path.filter((name) => !/^(crate|super|self)$/.test(name)) };
}

const pathOf = (node: SyntaxNode | null | undefined): string[] =>
  node
    ?.text()
    .replace(/<.*/s, "")
    .split("::")
    .map((name) => name.trim())
    .filter(Boolean) ?? [];

function signatureOf(item: SyntaxNode): Signature {
  const names = childrenOfKind(item.field("parameters"), "parameter", "self_parameter").map(
    (each) =>
      each
        .field("pattern")
        ?.text()
        .replace(/^(mut )?_?/, "") ?? "self",
  );
  return {
    parameters: names.map((name, at) => ({
      name: /^\w+$/.test(name) ? name : `#${at + 1}`,
      passed: "by position",
      isOptional: false,
    })),
  };
}

/** The items, fields or variants of a body. Those of a trait or an enum are as public as it is. */
const membersIn = (body: SyntaxNode | null, isImplied: boolean): Binding[] =>
  withPreambles(body).flatMap(([member, preamble]) => declaredBy(member, visibilityOf(member, preamble, isImplied)));

function declaredBy(item: SyntaxNode, visibility: Visibility): Binding[] {
  const [kind, name] = [kindOf(item), item.field("name")];
  if (!name) return [];
  if (kind.startsWith("function_")) return [binding(name, visibility, { signatures: [signatureOf(item)] })];
  if (kind === "type_item") {
    const path = pathOf(item.field("type"));
    return [binding(name, visibility, { members: [], inherits: [linkOf(path)] })];
  }
  if (!/^((struct|union|enum|trait)_item|enum_variant)$/.test(kind)) return [binding(name, visibility)];
  const members = membersIn(item.field("body"), !/^(struct|union)/.test(kind));
  return [
    binding(name, visibility, { members, inherits: partsOf(item.field("bounds")).map((each) => linkOf(pathOf(each))) }),
  ];
}

/** Each path that a `use` ends in, with the name that it binds. A glob binds none. */
function usesIn(tree: SyntaxNode, before: string[]): { path: string[]; name?: SyntaxNode }[] {
  const kind = kindOf(tree);
  if (kind === "use_list") return partsOf(tree).flatMap((each) => usesIn(each, before));
  if (kind === "use_wildcard") return [{ path: [...before, ...pathOf(partsOf(tree)[0])] }];
  const path = [
    ...before,
    ...pathOf(kind === "scoped_use_list" || kind === "use_as_clause" ? tree.field("path") : tree),
  ];
  if (kind === "scoped_use_list") return tree.fieldChildren("list").flatMap((list) => usesIn(list, path));
  return [{ path, name: tree.field("alias") ?? tree.field("name") ?? tree }];
}

const namesInMacro = (macro: SyntaxNode): string[] => nodesOfKind(macro, ["identifier"]).map((each) => each.text());

export function outlineOf(root: SyntaxNode): Outline {
  const outline: Required<Omit<Outline, "listed">> = {
    bindings: [],
    stars: [],
    additions: [],
    mayBind: new Set(),
    inner: new Map(),
  };
  for (const [statement, preamble] of withPreambles(root)) {
    const item = (kindOf(statement) === "expression_statement" && statement.child(0)) || statement;
    const [kind, name, body] = [kindOf(item), item.field("name"), item.field("body")];
    const derived = [...preamble.matchAll(DERIVES)].flatMap(([, list = ""]) => list.split(","));
    if (name && derived.length > 0) outline.additions.push({ owner: name.text(), members: traitsAt(name, derived) });
    const visibility = visibilityOf(item, preamble, kind === "macro_definition" && preamble.includes("#[macro_export"));
    if (kind === "use_declaration") {
      for (const { path, name } of item.fieldChildren("argument").flatMap((tree) => usesIn(tree, []))) {
        const link = linkOf(path);
        const local = name?.text() === "self" ? path.at(-2) : name?.text();
        if (!name || !local) outline.stars.push({ link, visibility });
        else if (local !== "_")
          outline.bindings.push(
            binding(name, visibility, { name: local, link: path.length > 1 || local !== path[0] ? link : undefined }),
          );
      }
    } else if (kind === "mod_item" && name) {
      if (/^#\[cfg\(test\)\]/m.test(preamble)) continue;
      const file = MODULE_PATH.exec(preamble)?.[1];
      const from = body ? `inner ${name.text()}` : file ? `file ${file}` : `mod ${name.text()}`;
      outline.bindings.push(binding(name, visibility, { link: { from, names: [] } }));
      if (body) outline.inner.set(name.text(), outlineOf(body));
    } else if (kind === "impl_item") {
      // A trait's methods are promised where it is declared.
      const own = membersIn(body, false).map(
        (each): Binding => (item.field("trait") ? { ...each, visibility: "unlisted" } : each),
      );
      const made = childrenOfKind(body, "macro_invocation").flatMap((macro) => nodesOfKind(macro, ["identifier"]));
      const traits = traitsAt(item, [item.field("trait")?.text() ?? ""]);
      const members = [...own, ...traits, ...made.map((each) => binding(each, "unlisted"))];
      outline.additions.push({ owner: pathOf(item.field("type")).at(-1) ?? "", members });
    } else if (kind === "macro_invocation") for (const each of namesInMacro(item)) outline.mayBind.add(each);
    else outline.bindings.push(...declaredBy(item, visibility));
  }
  return outline;
}
