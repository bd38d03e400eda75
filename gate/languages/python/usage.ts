import { anyKind, kindOf, type SyntaxNode } from "../../syntax/nodes.ts";
import { field, holding, patterns, shaped } from "../../syntax/query-rules.ts";
import { bound, fieldAt, nameAround } from "../fields.ts";
import type { Field, Usage } from "../parts/usage.ts";
import { grammar } from "./grammar.ts";

/** What the language, frameworks and their plugin systems call by name. */
const CONVENTIONAL =
  /^(__\w+__|pytest_\w+|main|setup|(lambda_)?handler|create_app|urlpatterns|Command|Migration|Meta)$/;
const name = { kind: "identifier", pattern: "$NAME", not: { regex: CONVENTIONAL.source } };

/** Any other decorator may register what it is given. */
const PLAIN_DECORATOR =
  /^@(\w+\.)?(staticmethod|classmethod|(cached_)?property|(lru_)?cache|dataclass|(async)?contextmanager)\b/;
const registered = { has: { kind: "decorator", not: { regex: PLAIN_DECORATOR.source } } };
const directlyIn = (place: object) => ({
  inside: { any: [place, { kind: "decorated_definition", not: registered, inside: place }] },
});
const MODULE = { kind: "module" };
/** A base class may call its heirs' methods, and may keep a list of its heirs. */
const PLAIN_CLASS = {
  kind: "class_definition",
  not: { any: [field("superclasses", /\w/), { inside: { kind: "decorated_definition", ...registered } }] },
};
const isStored = { inside: { kind: "assignment", field: "left" } };
const SELF = /^(self|cls)$/;

const stores = grammar.query({
  rule: shaped("assignment", {
    left: {
      any: [
        shaped("attribute", { object: "$RECORD", attribute: "$NAME" }),
        shaped("subscript", { value: "$RECORD", subscript: { kind: "string", pattern: "$NAME" } }),
      ],
    },
  }),
  matches: ["self.a = 1", 'options["a"] = 1'],
  ignores: ["a = b.c", "a[b] = 1"],
});

const annotated = grammar.query({
  rule: {
    ...shaped("assignment", { left: { kind: "identifier", pattern: "$NAME" }, type: "$_" }),
    inside: { inside: { inside: shaped("class_definition", { name: "$RECORD" }) } },
  },
  matches: ["class A:\n  b: int = 1"],
  ignores: ["b: int = 1", "class A:\n  def f(self):\n    b: int = 1"],
});

const entries = grammar.query({
  rule: {
    ...shaped("pair", { key: { kind: "string", pattern: "$NAME" } }),
    inside: { kind: "dictionary", inside: anyKind("return_statement", "assignment") },
  },
  matches: ['a = {"b": 1}'],
  ignores: ['send({"b": 1})'],
});

const keywords = grammar.query({
  rule: {
    ...shaped("keyword_argument", { name: "$NAME" }),
    inside: { inside: shaped("call", { function: "$RECORD" }) },
  },
  matches: ["A(b=1)"],
  ignores: ["A(b)"],
});

const flags = grammar.query({
  rule: {
    kind: "string",
    pattern: "$NAME",
    regex: "^.--\\w",
    inside: {
      inside: shaped("call", { function: /\.add_argument$/ }),
      not: { has: { regex: "^(dest ?=|action ?= ?([^\"' ]|.(version|help)))" } },
    },
  },
  matches: ['parser.add_argument("-l", "--limit", type=int)', 'parser.add_argument("--all", action="store_true")'],
  ignores: ['parser.add_argument("--version", action="version")', 'parser.add_argument("--in", dest="source")'],
});

const CLASS = /^class_definition$/;
const member = (node: SyntaxNode, record?: string): Field =>
  fieldAt(node, bound(node, "NAME").startsWith("_") ? "hidden" : "member", record);

function parameterName(node: SyntaxNode): string[] {
  const name = kindOf(node) === "typed_parameter" ? node.child(0) : (node.field("name") ?? node);
  // A framework fills these in, often only for what that does.
  return name && kindOf(name) === "identifier" && !/\b(Depends|Security)\(/.test(node.text()) ? [name.text()] : [];
}

export const usage: Usage = {
  callables: grammar.query({
    rule: {
      any: [
        { ...shaped("function_definition", { name }), ...directlyIn({ any: [MODULE, { inside: PLAIN_CLASS }] }) },
        { ...shaped("class_definition", { name }), ...directlyIn(MODULE) },
        {
          ...shaped("assignment", { left: name, right: "$_" }),
          inside: { inside: MODULE },
          not: holding({ kind: "call" }),
        },
      ],
    },
    matches: ["def a(): pass", "@dataclass\nclass A: pass", "A = 1", "class Meta:\n  @staticmethod\n  def a(): pass"],
    ignores: ["@app.route('/')\ndef a(): pass", "a = start()", "class Command(B):\n  def handle(self): pass"],
  }),
  open: grammar.query({
    rule: {
      any: [
        shaped("class_definition", { superclasses: /\w/ }),
        {
          kind: "assignment",
          inside: { inside: { not: { has: anyKind("function_definition", "class_definition") } } },
        },
      ],
    },
    matches: ["class A(Plugin): pass", "DEBUG = True"],
    ignores: ["class A: pass", "A = 1\ndef b(): pass"],
  }),
  dispatch: grammar.query({
    rule: {
      any: [
        { pattern: "globals()" },
        {
          ...shaped("call", { function: /^(getattr|dir|inspect\.getmembers)$/ }),
          not: field("arguments", { has: { kind: "string", regex: "^[\"']" } }),
        },
      ],
    },
    matches: ['getattr(self, "on_" + name)', 'getattr(self, f"on_{name}")', "globals()[name]"],
    ignores: ['getattr(self, "a", None)'],
  }),
  functions: grammar.query({
    rule: shaped("function_definition", { name: "$NAME", parameters: "$PARAMETERS", body: "$BODY" }),
    matches: ["def a(b): pass"],
    ignores: ["a = lambda b: b"],
  }),
  parametersOf: (list) => list.children().flatMap(parameterName),
  nonReads: grammar.query({
    rule: {
      kind: "identifier",
      any: [
        { inside: { kind: "attribute", field: "attribute" } },
        { inside: { kind: "keyword_argument", field: "name" } },
        { inside: { any: [{ kind: "delete_statement" }, shaped("assignment", { left: /^_$/ })] } },
      ],
    },
    matches: ["a.b", "f(a=1)", "del a", "_ = a"],
    ignores: ["f(a)"],
  }),
  allParameters: grammar.query({ rule: patterns("locals()", "vars()"), matches: ["f(**locals())"], ignores: ["f()"] }),
  fieldsIn: (root) => [
    ...annotated.findAll(root).map((node) => member(node)),
    ...stores
      .findAll(root)
      .map((node) =>
        SELF.test(bound(node, "RECORD")) ? member(node, nameAround(node, CLASS)) : fieldAt(node, "entry"),
      ),
    ...entries
      .findAll(root)
      .map((node) => fieldAt(node, "entry", nameAround(node, /^(assignment|function_definition)$/))),
    ...keywords
      .findAll(root)
      .map((node) => fieldAt(node, "store", SELF.test(bound(node, "RECORD")) ? nameAround(node, CLASS) : undefined)),
    ...flags.findAll(root).map((node) => ({ ...fieldAt(node, "flag"), name: bound(node, "NAME").slice(2) })),
  ],
  reads: grammar.query({
    rule: {
      any: [
        { kind: "identifier", inside: { kind: "attribute", field: "attribute", not: isStored } },
        { kind: "string", inside: { kind: "subscript", not: isStored } },
        { kind: "string", inside: { inside: shaped("call", { function: /(\.get\w*|\.pop|^getattr)$/ }) } },
      ],
    },
    matches: ["f(a.b)", 'f(a["b"])', 'a.get("b")', 'getattr(a, "b")'],
    ignores: ["a.b = 1", "f(b=1)", 'a = {"b": 1}'],
  }),
  wholes: grammar.query({
    rule: {
      any: [
        patterns("vars($WHOLE)", "asdict($WHOLE)", "dataclasses.asdict($WHOLE)", "json.dumps($WHOLE)"),
        shaped("attribute", { object: "$WHOLE", attribute: /^(__dict__|model_dump(_json)?|_asdict)$/ }),
        { pattern: "$WHOLE.items()" },
        { kind: "dictionary_splat", inside: { kind: "argument_list" }, has: { pattern: "$WHOLE", nthChild: 1 } },
      ],
    },
    matches: ["vars(args)", "self.__dict__", "run(**options)"],
    ignores: ["a = {**defaults, **options}"],
  }),
};
