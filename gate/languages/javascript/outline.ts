import { anyKind, kindOf, type SyntaxNode } from "../../syntax/nodes.ts";
import { field, shaped } from "../../syntax/query-rules.ts";
import { binding, childrenOfKind, partsOf, withPreambles } from "../outlines.ts";
import type { Binding, Link, Outline, Parameter, Signature, Visibility } from "../parts/public-names.ts";
import { grammar } from "./grammar.ts";

type Shape = Partial<Binding>;

const INTERNAL = /@(internal|private|hidden|ignore)\b|@api private\b/;
const FUNCTION = /^(arrow_function|(generator_)?function(_expression|_declaration|_signature|_type)?)$/;
const METHOD = /^(method_definition|(abstract_)?method_signature)$/;
const CLASS = /^(abstract_)?class(_declaration)?$/;
const WRAPPER = /^(parenthesized_(expression|type)|(as|satisfies|non_null)_expression|type_annotation)$/;
const EXPORTS = /^(module\.)?exports$/;
/** Every object has these. */
const INHERITED = /^(toString|valueOf|toLocaleString)$/;

const tested = grammar.query({
  rule: {
    kind: "identifier",
    any: [
      { inside: { ...anyKind("unary_expression"), regex: "^(!|typeof)" } },
      { inside: { kind: "binary_expression", ...field("operator", /^(\|\||\?\?|&&|[!=]==?)$/) } },
      { inside: { kind: "augmented_assignment_expression", field: "left" } },
      { inside: { kind: "ternary_expression", field: "condition" } },
      { inside: { kind: "parenthesized_expression", inside: { kind: "if_statement" } } },
      { inside: { kind: "spread_element", inside: { kind: "object" } } },
      { precedes: { kind: "optional_chain" } },
    ],
  },
  matches: ["a ?? 1", "if (a) 1;", "a?.b", "a === undefined", "a ||= 1", "({ ...a })", "typeof a"],
  ignores: ["a + 1", "a.b", "f(a)"],
});

const ownFields = grammar.query({
  rule: shaped("assignment_expression", {
    left: shaped("member_expression", { object: { kind: "this" }, property: "$NAME" }),
  }),
  matches: ["this.a = 1"],
  ignores: ["a.b = 1", "this.a"],
});

const unquoted = (node: SyntaxNode): string => node.text().replace(/^["'`]|["'`]$/g, "");
const has = (node: SyntaxNode, kind: string): boolean => childrenOfKind(node, kind).length > 0;

function named(name: SyntaxNode, visibility: Visibility, preamble: string, shape: Shape = {}): Binding {
  const isInternal = visibility === "public" && (INTERNAL.test(preamble) || /^["']?[_[]/.test(name.text()));
  return binding(name, isInternal ? "unlisted" : visibility, { ...shape, name: unquoted(name) });
}

/** `a.b`, `require("a").b`, or a type's name. */
function linkOf(node: SyntaxNode | null | undefined): Link | undefined {
  const kind = kindOf(node);
  if (!node) return undefined;
  if (/^(type_|shorthand_property_)?identifier$/.test(kind)) return { names: [node.text()] };
  if (kind === "generic_type") return linkOf(node.field("name"));
  if (kind === "nested_type_identifier") return { names: node.text().split(".") };
  if (kind === "member_expression") {
    const owner = linkOf(node.field("object"));
    return owner && { ...owner, names: [...owner.names, node.field("property")?.text() ?? ""] };
  }
  const [source] =
    kind === "call_expression" && node.field("function")?.text() === "require" ? partsOf(node.field("arguments")) : [];
  return source && { from: unquoted(source), names: [] };
}

/** What cannot be followed is still something that members may come from. */
const parentOf = (node: SyntaxNode): Link => linkOf(node) ?? { names: [node.text().slice(0, 200)] };

/** The keys of a destructured parameter are passed by name. */
function signatureOf(node: SyntaxNode, preamble: string): Signature {
  const signature: Signature = { parameters: [], takesMoreNames: true };
  const body = node.field("body");
  const list = node.field("parameters");
  for (const each of list ? partsOf(list) : node.fieldChildren("parameter")) {
    const isTyped = kindOf(each).endsWith("_parameter");
    const pattern = each.field("pattern") ?? each.field("left") ?? each;
    const kind = kindOf(pattern);
    if (kind === "rest_pattern") signature.takesMorePositions = true;
    if (kind === "rest_pattern" || kind === "this") continue;
    const name =
      kind === "identifier"
        ? pattern.text()
        : `#${signature.parameters.filter(({ passed }) => passed !== "by name").length + 1}`;
    const isOptional = /^(optional_parameter|assignment_pattern)$/.test(kindOf(each)) || !!each.field("value");
    const copesWithout = () =>
      !isTyped &&
      (preamble.includes(`[${name}`) || (!!body && tested.findAll(body).some((use) => use.text() === name)));
    signature.parameters.push({ name, passed: "by position", isOptional, copesWithout });
    if (kind !== "object_pattern") continue;
    signature.takesMoreNames = has(pattern, "rest_pattern");
    const keys = partsOf(pattern).filter((key) => kindOf(key) !== "rest_pattern");
    for (const key of keys.map((one) => one.field("key") ?? one.field("left") ?? one))
      signature.parameters.push({ name: unquoted(key), passed: "by name", isOptional: true } satisfies Parameter);
  }
  if (body?.text().includes("arguments") && body.find({ rule: { kind: "identifier", regex: "^arguments$" } }))
    signature.takesMorePositions = true;
  return signature;
}

/** Callers see a function's overloads, and not the signature that implements them. */
function withoutImplementations(declared: [SyntaxNode, Binding][]): Binding[] {
  const isOverload = (node: SyntaxNode) => kindOf(node).endsWith("_signature");
  const overloaded = new Set(declared.filter(([node]) => isOverload(node)).map(([, { name }]) => name));
  return declared.map(([node, each]) =>
    overloaded.has(each.name) && !isOverload(node) ? { ...each, signatures: undefined } : each,
  );
}

function visibilityOf(member: SyntaxNode, name: SyntaxNode): Visibility {
  if (name.text().startsWith("#") || childrenOfKind(member, "accessibility_modifier")[0]?.text() === "private")
    return "private";
  return has(member, "override_modifier") || INHERITED.test(name.text()) ? "unlisted" : "public";
}

/** The members of a class, an interface, an enum or an object. */
function bodyOf(body: SyntaxNode | null): Shape {
  const declared: [SyntaxNode, Binding][] = [];
  const inherits: Link[] = [];
  for (const [member, preamble] of withPreambles(body)) {
    const kind = kindOf(member);
    const isBare = /^((shorthand_)?property_identifier|string)$/.test(kind);
    const name = isBare ? member : (member.field("name") ?? member.field("property") ?? member.field("key"));
    if (kind === "spread_element") inherits.push(...partsOf(member).map(parentOf));
    if (!name || kind === "index_signature") continue;
    const isMethod = METHOD.test(kind) && !has(member, "get") && !has(member, "set");
    const value = kind === "shorthand_property_identifier" ? member : (member.field("type") ?? member.field("value"));
    const shape = isMethod ? { signatures: [signatureOf(member, preamble)] } : shapeOf(value, preamble);
    declared.push([member, named(name, visibilityOf(member, name), preamble, shape)]);
  }
  return { members: withoutImplementations(declared), inherits };
}

function classOf(node: SyntaxNode): Shape {
  const body = node.field("body");
  const { members = [] } = bodyOf(body);
  const constructors = members.filter(({ name }) => name === "constructor");
  const makers = childrenOfKind(body, "method_definition").filter(
    (each) => each.field("name")?.text() === "constructor",
  );
  const fields = makers.flatMap((maker) => [
    ...partsOf(maker.field("parameters"))
      .filter((each) => has(each, "accessibility_modifier") || has(each, "readonly"))
      .flatMap((each) => each.fieldChildren("pattern").map((name) => named(name, visibilityOf(each, name), ""))),
    ...ownFields
      .findAll(maker)
      .flatMap((each) => each.getMatch("NAME") ?? [])
      .filter((name) => !members.some((member) => member.name === name.text()))
      .map((name) => named(name, visibilityOf(name, name), "")),
  ]);
  const parents = partsOf(childrenOfKind(node, "class_heritage")[0]).flatMap((each) =>
    kindOf(each) === "implements_clause" ? [] : (each.field("value") ?? each),
  );
  const implicit = constructors.length + parents.length === 0 ? [{ parameters: [] }] : [];
  return {
    members: [...members.filter(({ name }) => name !== "constructor"), ...fields],
    signatures: [
      ...constructors.flatMap((each) => (each.visibility === "public" && each.signatures) || []),
      ...implicit,
    ],
    inherits: parents.map(parentOf),
  };
}

const operandsOf = (node: SyntaxNode, kind: string): SyntaxNode[] =>
  kindOf(node) === kind ? partsOf(node).flatMap((each) => operandsOf(each, kind)) : [node];

/** What a declaration, a value or a type offers. */
function shapeOf(node: SyntaxNode | null | undefined, preamble: string): Shape {
  const kind = kindOf(node);
  if (!node) return {};
  if (kind === "type_annotation")
    return /^(function|object)_type$/.test(kindOf(partsOf(node)[0])) ? shapeOf(partsOf(node)[0], preamble) : {};
  if (WRAPPER.test(kind)) return shapeOf(partsOf(node)[0], preamble);
  if (FUNCTION.test(kind)) return { signatures: [signatureOf(node, preamble)] };
  if (CLASS.test(kind)) return classOf(node);
  if (kind === "object" || kind === "object_type") return bodyOf(node);
  if (kind === "type_alias_declaration") return shapeOf(node.field("value"), preamble);
  if (kind === "assignment_expression") return shapeOf(node.field("right"), preamble);
  if (kind === "enum_declaration") return bodyOf(node.field("body"));
  if (kind === "interface_declaration")
    return {
      ...bodyOf(node.field("body")),
      inherits: partsOf(childrenOfKind(node, "extends_type_clause")[0]).map(parentOf),
    };
  if (kind === "internal_module") return { members: outlineOf(node.field("body")).bindings };
  if (kind === "intersection_type") {
    const { true: literals = [], false: others = [] } = Object.groupBy(
      operandsOf(node, kind),
      (each) => `${kindOf(each) === "object_type"}`,
    );
    return { members: literals.flatMap((each) => bodyOf(each).members ?? []), inherits: others.map(parentOf) };
  }
  if (kind === "union_type") {
    const cases = operandsOf(node, kind);
    return cases.every((each) => kindOf(each) === "literal_type")
      ? { members: cases.map((each) => named(each, "public", "")) }
      : {};
  }
  if (kind === "call_expression" && node.field("function")?.text() === "Object.freeze")
    return shapeOf(partsOf(node.field("arguments"))[0], preamble);
  // A generic type's arguments can make anything of it.
  return kind === "generic_type" ? {} : { link: linkOf(node) };
}

function declaredBy(node: SyntaxNode, visibility: Visibility, preamble: string): [SyntaxNode, Binding][] {
  const kind = kindOf(node);
  if (kind === "ambient_declaration") return partsOf(node).flatMap((each) => declaredBy(each, visibility, preamble));
  if (kind !== "lexical_declaration" && kind !== "variable_declaration")
    return node.fieldChildren("name").map((name) => [node, named(name, visibility, preamble, shapeOf(node, preamble))]);
  return partsOf(node).flatMap((each): [SyntaxNode, Binding][] => {
    const [name, value] = [each.field("name"), each.field("value")];
    if (!name) return [];
    if (kindOf(name) === "identifier") {
      // A declared type is what callers see, whatever the value takes.
      const shape = shapeOf(each.field("type") ?? value, preamble);
      return [[each, named(name, visibility, preamble, shape)]];
    }
    const source = kindOf(name) === "object_pattern" ? linkOf(value) : undefined;
    return partsOf(name).map((part) => {
      const local = part.field("value") ?? part.field("left") ?? part;
      const link = source && { ...source, names: [...source.names, (part.field("key") ?? local).text()] };
      return [each, named(local, visibility, preamble, { link })];
    });
  });
}

function importedBy(statement: SyntaxNode): Binding[] {
  const from = statement.fieldChildren("source").map(unquoted)[0];
  const local = (name: SyntaxNode, ...names: string[]) => binding(name, "private", { link: { from, names } });
  return partsOf(childrenOfKind(statement, "import_clause")[0]).flatMap((part) => {
    if (kindOf(part) === "identifier") return local(part, "default");
    if (kindOf(part) === "namespace_import") return partsOf(part).map((name) => local(name));
    return partsOf(part).flatMap((each) =>
      each.fieldChildren("name").map((name) => local(each.field("alias") ?? name, unquoted(name))),
    );
  });
}

/** Reads both ways of exporting: `export`, and assignments to `module.exports`. */
export function outlineOf(root: SyntaxNode | null): Outline {
  const declared: [SyntaxNode, Binding][] = [];
  const [stars, additions]: [Outline["stars"] & {}, Outline["additions"] & {}] = [[], []];
  const exported: Binding[] = [];

  function exportWhole(value: SyntaxNode, preamble: string): void {
    const shape = shapeOf(value, preamble);
    const links = shape.link?.from === undefined ? (kindOf(value) === "object" ? shape.inherits : []) : [shape.link];
    stars.push(...(links ?? []).map((link) => ({ link, visibility: "public" as const })));
    if (kindOf(value) === "object") exported.push(...(shape.members ?? []));
    else exported.push(binding(value, "public", { ...shape, name: "default" }));
    // What is built at run time may have any name.
    if (kindOf(value) === "call_expression" && !shape.link) stars.push({ link: parentOf(value), visibility: "public" });
  }

  function readExport(statement: SyntaxNode, preamble: string): void {
    const from = statement.fieldChildren("source").map(unquoted)[0];
    const [declaration, value] = [statement.field("declaration"), statement.field("value")];
    const isDefault = has(statement, "default");
    const own = declaration ? declaredBy(declaration, isDefault ? "private" : "public", preamble) : [];
    declared.push(...own);
    if (isDefault) {
      const shape = own[0] ? { link: { names: [own[0][1].name] } } : shapeOf(value ?? declaration, preamble);
      exported.push(binding(statement, "public", { ...shape, name: "default" }));
    }
    if (has(statement, "=")) for (const whole of partsOf(statement)) exportWhole(whole, preamble);
    if (has(statement, "*")) stars.push({ link: { from, names: [] }, visibility: "public" });
    for (const name of partsOf(childrenOfKind(statement, "namespace_export")[0]))
      exported.push(named(name, "public", preamble, { link: { from, names: [] } }));
    for (const [each, note] of withPreambles(childrenOfKind(statement, "export_clause")[0]))
      for (const name of each.fieldChildren("name"))
        exported.push(
          named(each.field("alias") ?? name, "public", preamble + note, { link: { from, names: [unquoted(name)] } }),
        );
  }

  function readAssignment(assignment: SyntaxNode, preamble: string): void {
    const [left, right] = [assignment.field("left"), assignment.field("right")];
    if (!left || !right) return;
    if (kindOf(right) === "assignment_expression") readAssignment(right, preamble);
    const [owner = "", property] = [left.field("object")?.text(), left.field("property")];
    if (EXPORTS.test(left.text())) {
      if (kindOf(right) !== "assignment_expression" && !EXPORTS.test(right.text())) exportWhole(right, preamble);
    } else if (property) {
      const member = named(property, "public", preamble, shapeOf(right, preamble));
      if (EXPORTS.test(owner)) exported.push(member);
      else additions.push({ owner: owner.replace(/\.prototype$/, ""), members: [member] });
    }
  }

  for (const [statement, preamble] of withPreambles(root)) {
    const kind = kindOf(statement);
    const [expression] = kind === "expression_statement" ? partsOf(statement) : [];
    if (kind === "import_statement")
      declared.push(...importedBy(statement).map((each): [SyntaxNode, Binding] => [statement, each]));
    else if (kind === "export_statement") readExport(statement, preamble);
    else if (expression && kindOf(expression) === "assignment_expression") readAssignment(expression, preamble);
    else declared.push(...declaredBy(expression ?? statement, "private", preamble));
  }

  // To export a name as itself is to make its declaration public.
  const locals = withoutImplementations(declared);
  const byName = Map.groupBy(locals, ({ name }) => name);
  const offered = exported.flatMap((each) => {
    const isItself = each.link?.from === undefined && each.link?.names.join() === each.name;
    const own = isItself && byName.get(each.name);
    return own
      ? own.map((local) => ({ ...local, line: each.line, visibility: each.visibility }))
      : isItself
        ? { ...each, link: undefined }
        : each;
  });
  return { bindings: [...locals, ...offered], stars, additions };
}
