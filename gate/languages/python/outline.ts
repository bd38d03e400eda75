import { posix } from "node:path";
import { firstLine, kindOf, nodesOfKind, type SyntaxNode } from "../../syntax/nodes.ts";
import { shaped, within } from "../../syntax/query-rules.ts";
import { binding, childrenOfKind, inside, partsOf } from "../outlines.ts";
import type { Binding, Link, Outline, Parameter, Signature, Visibility } from "../parts/public-names.ts";
import { grammar } from "./grammar.ts";

const COMPOUND = /^(block|(if|try|with)_statement|(elif|else|except|finally)_clause)$/;
/** Special methods that give users an operation, and that `object` does not supply. */
const OPERATION =
  /^__(call|len|a?iter|a?next|contains|(get|set|del)item|a?enter|a?exit|await|add|sub|mul|truediv|[lg][te])__$/;
/** A module makes these for itself. */
const OWN_USE = /(^|\.)(TypeVar|ParamSpec|TypeVarTuple|get_?[lL]ogger|compile)$/;
const ADDS_NOTHING = /^(\w+\.)*(object|ABC|Generic|Protocol|NamedTuple|TypedDict|(Int|Str)?Enum|(Int)?Flag)$/;
const KEEPS_SIGNATURE =
  /^@(\w+\.)*(staticmethod|classmethod|abstractmethod|overload|override|final|deprecated|(lru_)?cache|(async)?contextmanager)\b/;
const IS_ATTRIBUTE = /^@.*(property|\.setter|\.deleter)$/;

const ownAttributes = grammar.query({
  rule: {
    ...shaped("attribute", { object: /^self$/, attribute: "$NAME" }),
    any: [{ inside: { kind: "assignment", field: "left" } }, { inside: { kind: "pattern_list" } }],
    ...within(shaped("function_definition", { name: "$METHOD" })),
  },
  matches: ["def f(self):\n  self.a = 1", "def f(self):\n  self.a, b = c"],
  ignores: ["def f(self):\n  a = self.a", "def f(self):\n  self.a.b = 1"],
});

const byName = (name: string): Visibility => (!name.startsWith("_") || OPERATION.test(name) ? "public" : "private");

/** The statements that run when a module or a class is loaded. */
function statementsIn(node: SyntaxNode | null): SyntaxNode[] {
  return partsOf(node).flatMap((each) => {
    const kind = kindOf(each);
    if (kind === "if_statement" && each.field("condition")?.text().includes("__main__")) return [];
    return COMPOUND.test(kind) ? statementsIn(each) : kind === "expression_statement" ? partsOf(each) : each;
  });
}

function linkOf(node: SyntaxNode | null | undefined): Link | undefined {
  if (kindOf(node) === "subscript") return linkOf(node?.field("value"));
  return node && /^[\w.]+$/.test(node.text()) && /^(identifier|attribute)$/.test(kindOf(node))
    ? { names: node.text().split(".") }
    : undefined;
}

function signatureOf(node: SyntaxNode, isBound: boolean): Signature {
  const signature: Signature = { parameters: [] };
  let passed: Parameter["passed"] = "either way";
  for (const each of partsOf(node.field("parameters"))) {
    const name = each.field("name") ?? (kindOf(each) === "typed_parameter" ? partsOf(each)[0] : each) ?? each;
    const kind = kindOf(name);
    if (kind === "positional_separator") for (const earlier of signature.parameters) earlier.passed = "by position";
    if (kind === "list_splat_pattern") signature.takesMorePositions = true;
    if (kind === "dictionary_splat_pattern") signature.takesMoreNames = true;
    if (kind === "list_splat_pattern" || kind === "keyword_separator") passed = "by name";
    if (kind !== "identifier") continue;
    const isUnnamed =
      passed === "either way" &&
      (name.text().startsWith("_") || /^__(?!(init|new|call)__)/.test(node.field("name")?.text() ?? ""));
    signature.parameters.push({
      name: name.text(),
      passed: isUnnamed ? "by position" : passed,
      isOptional: !!each.field("value"),
    });
  }
  const parameters = signature.parameters.slice(isBound && signature.parameters[0]?.passed !== "by name" ? 1 : 0);
  return {
    ...signature,
    parameters: parameters.filter(
      ({ name, passed, isOptional }) => !(name.startsWith("_") && isOptional && passed === "by name"),
    ),
  };
}

/** The constructor that is made from a record's fields. */
function fieldsSignature(statements: SyntaxNode[], isByName: boolean): Signature {
  const parameters = statements.flatMap((each): Parameter[] => {
    const [name, type, value] = ["left", "type", "right"].map((part) => each.field(part)?.text());
    if (
      kindOf(each) !== "assignment" ||
      !name ||
      !type ||
      /\bClassVar\b/.test(type) ||
      /\binit=False/.test(value ?? "")
    )
      return [];
    if (type.endsWith("KW_ONLY")) isByName = true;
    const isOptional = value !== undefined && (!/^(\w+\.)?field\(/.test(value) || /\b(default|factory)/.test(value));
    return name === "_"
      ? []
      : [{ name, passed: isByName || /\bkw_only=True/.test(value ?? "") ? "by name" : "either way", isOptional }];
  });
  return { parameters };
}

const stringsIn = (node: SyntaxNode): SyntaxNode[] => nodesOfKind(node, ["string_content"]);

function classOf(node: SyntaxNode, decorators: string[], attributes: SyntaxNode[]): Partial<Binding> {
  const statements = statementsIn(node.field("body"));
  const declared = statements.flatMap((each) => declaredBy(each, attributes, true));
  const parents = partsOf(node.field("superclasses")).filter((each) => kindOf(each) !== "keyword_argument");
  const inherits = parents
    .map((each) => linkOf(each) ?? { names: [each.text()] })
    .filter(({ names }) => !ADDS_NOTHING.test(names.join(".")));
  const assigned = inside(node, attributes).flatMap((each) => {
    const name = each.getMatch("NAME");
    const isPromised = each.getMatch("METHOD")?.text() === "__init__";
    return name && byName(name.text()) === "public" ? binding(name, isPromised ? "public" : "unlisted") : [];
  });
  const own = new Set(declared.map(({ name }) => name));
  if (own.has("__getattr__")) inherits.push({ names: ["__getattr__"] });
  const record = decorators.find((each) => /^@(\w+\.)?(dataclass|define|frozen)\b/.test(each));
  const isRecord = inherits.length === 0 && (record || parents.some((each) => each.text().endsWith("NamedTuple")));
  const written = declared.filter(({ name }) => name === "__init__").flatMap(({ signatures = [] }) => signatures);
  return {
    members: [...declared, ...assigned.filter(({ name }) => !own.has(name))],
    inherits,
    signatures:
      own.has("__init__") || !isRecord ? written : [fieldsSignature(statements, /\bkw_only=True/.test(record ?? ""))],
  };
}

function declaredBy(statement: SyntaxNode, attributes: SyntaxNode[], isMember: boolean): Binding[] {
  const decorators = childrenOfKind(kindOf(statement) === "decorated_definition" ? statement : null, "decorator").map(
    (each) => each.text(),
  );
  const node = statement.field("definition") ?? statement;
  const [kind, name] = [kindOf(node), node.field("name")];
  if (kind === "class_definition" && name)
    return [binding(name, byName(name.text()), classOf(node, decorators, attributes))];
  if (kind === "function_definition" && name) {
    const isOverride =
      isMember &&
      (decorators.some((each) => each.endsWith("override")) || node.text().includes(`super().${name.text()}(`));
    // Another decorator may supply arguments, or turn the function into something else.
    const isCalledAsWritten = decorators.every((each) => KEEPS_SIGNATURE.test(each) && !IS_ATTRIBUTE.test(each));
    const signatures = isCalledAsWritten
      ? [signatureOf(node, isMember && !decorators.includes("@staticmethod"))]
      : undefined;
    const visibility = byName(name.text());
    return [binding(name, visibility === "public" && isOverride ? "unlisted" : visibility, { signatures })];
  }
  const [left, right] = [node.field("left"), node.field("right")];
  if (!left || (kind !== "assignment" && kind !== "type_alias_statement")) return [];
  const isForOwnUse = kindOf(right) === "call" && OWN_USE.test(right?.field("function")?.text() ?? "");
  const names = /^(identifier|type)$/.test(kindOf(left))
    ? [left]
    : /pattern/.test(kindOf(left))
      ? childrenOfKind(left, "identifier")
      : [];
  const link = isMember || names.length > 1 || kindOf(right) === "subscript" ? undefined : linkOf(right);
  return [
    ...names.map((each) =>
      binding(each, isForOwnUse ? "unlisted" : byName(each.text()), {
        link: link?.names[0] === each.text() ? undefined : link,
      }),
    ),
    ...(right && kindOf(right) === "assignment" ? declaredBy(right, attributes, isMember) : []),
  ];
}

/** The names in `__all__`, unless some of them are computed. */
function listedIn(statements: SyntaxNode[]): Outline["listed"] {
  const lists = statements
    .filter(
      (each) => /^(call|(augmented_)?assignment)$/.test(kindOf(each)) && each.child(0)?.text().startsWith("__all__"),
    )
    .map((each) => each.field("right") ?? each.field("arguments") ?? each);
  if (lists.length === 0 || lists.some((list) => nodesOfKind(list, ["identifier"]).length > 0)) return undefined;
  return new Map(lists.flatMap(stringsIn).map((name) => [name.text(), { line: firstLine(name) }]));
}

export function outlineOf(root: SyntaxNode, path: string): Outline {
  const statements = statementsIn(root);
  const attributes = root.text().includes("self.") ? ownAttributes.findAll(root) : [];
  const [bindings, stars]: [Binding[], Outline["stars"] & {}] = [[], []];
  for (const statement of statements) {
    if (!kindOf(statement).startsWith("import_")) {
      bindings.push(...declaredBy(statement, attributes, false));
      continue;
    }
    const from = statement.field("module_name")?.text();
    const isOwn = !!from && (from.startsWith(".") || path.split("/").includes(from.replace(/\..*/, "")));
    const isOffered = isOwn && posix.basename(path) === "__init__.py";
    if (childrenOfKind(statement, "wildcard_import").length > 0)
      stars.push({ link: { from, names: [] }, visibility: isOffered ? "public" : "unlisted" });
    for (const each of statement.fieldChildren("name")) {
      const name = (each.field("name") ?? each).text();
      const local = each.field("alias") ?? each.child(0) ?? each;
      // A module that is imported from its package can be imported without that.
      const isModule = !from || from === ".";
      const link = isModule
        ? { from: `${from ?? ""}${each.field("alias") ? name : local.text()}`, names: [] }
        : { from, names: [name] };
      const isExplicit = each.field("alias")?.text() === name;
      bindings.push(
        binding(local, !isModule && (isOffered || isExplicit) ? byName(local.text()) : "unlisted", { link }),
      );
    }
  }
  const isDynamic = bindings.some(({ name }) => name === "__getattr__");
  const listed = listedIn(statements);
  const mayBind = new Set(isDynamic ? stringsIn(root).map((each) => each.text()) : []);
  return { bindings, stars, listed, mayBind };
}
