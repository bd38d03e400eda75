import { posix } from "node:path";
import { kindOf, nodesOfKind, type SyntaxNode } from "../../syntax/nodes.ts";
import { binding, partsOf } from "../outlines.ts";
import type { Binding, Link, Outline, PublicNames, Signature } from "../parts/public-names.ts";

const declared = (name: SyntaxNode, shape: Partial<Binding> = {}): Binding =>
  binding(name, /^\p{Lu}/u.test(name.text()) ? "public" : "private", shape);

/** `*a.B[T]` leads to `a.B`. */
const linkOf = (type: SyntaxNode): Link => ({
  names: type
    .text()
    .replace(/^\*|\[.*/gs, "")
    .split("."),
});

function signatureOf(node: SyntaxNode): Signature {
  const all = partsOf(node.field("parameters"));
  const fixed = all.filter((each) => kindOf(each) === "parameter_declaration");
  const names = fixed.flatMap((each) =>
    each.field("name") ? each.fieldChildren("name").map((name) => name.text()) : "_",
  );
  return {
    parameters: names.map((name, at) => ({
      name: name === "_" ? `#${at + 1}` : name,
      passed: "by position",
      isOptional: false,
    })),
    takesMorePositions: fixed.length < all.length,
  };
}

function shapeOf(type: SyntaxNode | null): Partial<Binding> {
  const kind = kindOf(type);
  if (type && kind === "function_type") return { signatures: [signatureOf(type)], members: [] };
  const parts = kind === "struct_type" ? partsOf(partsOf(type)[0]) : kind === "interface_type" ? partsOf(type) : [];
  const embedded = parts.filter((each) => !each.field("name")).map((each) => each.field("type") ?? each);
  const fields = parts.flatMap((each) =>
    each
      .fieldChildren("name")
      .map((name) => declared(name, each.field("parameters") ? { signatures: [signatureOf(each)] } : {})),
  );
  // A type that is defined as another has its fields.
  const underlying = type && /^(type_identifier|qualified_type|generic_type)$/.test(kind) ? [type] : [];
  return { members: fields, inherits: [...embedded, ...underlying].map(linkOf) };
}

const specsIn = (node: SyntaxNode): SyntaxNode[] =>
  partsOf(node).flatMap((each) => (kindOf(each).endsWith("_list") ? partsOf(each) : each));

function bindingsOf(node: SyntaxNode): Binding[] {
  const kind = kindOf(node);
  if (/^(function|method)_declaration$/.test(kind))
    return node.fieldChildren("name").map((name) => declared(name, { signatures: [signatureOf(node)] }));
  if (!/^(type|const|var)_declaration$/.test(kind)) return [];
  return specsIn(node).flatMap((spec) => {
    const type = spec.field("type");
    const shape =
      kindOf(spec) === "type_spec"
        ? shapeOf(type)
        : kindOf(spec) === "type_alias" && type
          ? { link: linkOf(type) }
          : {};
    return spec
      .fieldChildren("name")
      .filter((name) => name.isNamed())
      .map((name) => declared(name, shape));
  });
}

function outlineOf(root: SyntaxNode): Outline {
  const statements = partsOf(root);
  // Nothing can import a command.
  if (partsOf(statements[0])[0]?.text() === "main") return { bindings: [] };
  const { true: methods = [], false: others = [] } = Object.groupBy(
    statements,
    (each) => `${kindOf(each) === "method_declaration"}`,
  );
  const ownerOf = (method: SyntaxNode) =>
    nodesOfKind(method.field("receiver") ?? method, ["type_identifier"])[0]?.text() ?? "";
  return {
    bindings: others.flatMap(bindingsOf),
    additions: methods.map((method) => ({ owner: ownerOf(method), members: bindingsOf(method) })),
  };
}

export const publicNames: PublicNames = {
  outlineOf,
  entriesFor(path, { paths }) {
    const home = posix.dirname(path);
    if (/(^|\/)(internal|cmd|[_.][^/]+)\//.test(path)) return [];
    const files = [...paths].filter((each) => /(?<!_test)\.go$/.test(each) && posix.dirname(each) === home);
    return files.length > 0 ? [{ name: home, home, module: { path: home, files } }] : [];
  },
  moduleAt: () => undefined,
};
