import { checksOfCondition } from "../../facts/test-code/checks.ts";
import {
  type Dialect,
  dropsError,
  kindOf,
  markerAt,
  nameOf,
  namesAround,
  nodesMatching,
  type Reader,
} from "../../facts/test-code/dialect.ts";
import { failureChecks } from "../../facts/test-code/failures.ts";
import type { Marker } from "../../facts/test-code/model.ts";
import { chainOf, isString, split, type Tokens, tokenise, unquote } from "../../facts/test-code/tokens.ts";
import { nodesOfKind, type SyntaxNode } from "../../syntax/nodes.ts";

const CATCHES_ASSERTIONS = /^except\s*:|^except[^:]*\b(AssertionError|Exception|BaseException)\b/;
const SUPPRESSES =
  /\b(suppress\([^)]*\b(AssertionError|Exception|BaseException)|(raises|assertRaises)\(\s*AssertionError)\b/;
const SKIPPING_CALL = String.raw`^(raise\s+(\w+\.)*SkipTest|(pytest\.)?(skip|xfail)\(|self\.skipTest\()`;

const decoratorsOf = (definition: SyntaxNode): SyntaxNode[] =>
  kindOf(definition.parent()) === "decorated_definition"
    ? definition
        .prevAll()
        .filter((node) => node.kind() === "decorator")
        .reverse()
    : [];

const isFixture = (decorators: SyntaxNode[]): boolean => decorators.some((each) => /^@[\w.]*fixture/.test(each.text()));

/** Whether a mark such as `pytest.mark.skipif(True)` switches its test off in all circumstances. */
function switchesOff(mark: Tokens, reader: Reader): boolean {
  const { name = "", args } = chainOf(mark).findLast((link) => link.name) ?? {};
  const first = args?.find((arg) => arg[1] !== "=" || arg[0] === "condition");
  const given = first?.[1] === "=" ? first.slice(2) : first;
  const [text = ""] = given ?? [];
  // pytest evaluates a condition that is given as a string.
  const condition =
    given?.length === 1 && isString(text) && name !== "skipIf" ? tokenise(unquote(text), "python") : given;
  if (name === "skip" || name === "expectedFailure") return true;
  if (name === "skipUnless") return reader.truth(given ?? []) === false;
  return /^(skipif|skipIf|xfail)$/.test(name) && (!condition || reader.truth(condition) === true);
}

function marksOf(reader: Reader): Marker[] {
  const assignments = nodesMatching(
    reader.root,
    ["assignment"],
    String.raw`^\w+\s*=[\s\[(]*(pytest|unittest|mark)\.|^__test__\s*=\s*False`,
  );
  const aliases = new Map<string, Tokens>(
    assignments.map(reader.tokens).map(([name = "", , ...value]) => [name, value]),
  );
  for (const [, name = "", alias = ""] of reader.root.text().matchAll(/\b(skip|expectedFailure) as (\w+)/g))
    aliases.set(alias, [name]);
  const isOff = ([first = "", ...rest]: Tokens): boolean =>
    switchesOff([...(aliases.get(first) ?? [first]), ...rest], reader);

  const decorated = nodesOfKind(reader.root, ["decorator"]).flatMap((node) => {
    const definition = node.parent()?.field("definition");
    if (!definition) return [];
    const tokens = reader.tokens(node).slice(1);
    const rowMarks = tokens.flatMap((token, at) =>
      token === "marks" && tokens[at + 1] === "=" ? [tokens.slice(at + 2, at + 60)] : [],
    );
    const off = [tokens, ...rowMarks].filter((mark) => isOff(mark[0] === "[" ? mark.slice(1) : mark));
    return off.map(() => markerAt(node, nameOf(definition), definition));
  });
  const wholesale = assignments.flatMap((node) => {
    const [name, , ...value] = reader.tokens(node);
    const marks = /^[[(]$/.test(value[0] ?? "") ? split(value.slice(1, -1), ",") : [value];
    const owner = node.ancestors().find((each) => /^(class_definition|if_statement)$/.test(kindOf(each)));
    const applies = name === "__test__" || (name === "pytestmark" && marks.some(isOff));
    return applies && kindOf(owner) !== "if_statement"
      ? [markerAt(node, owner ? nameOf(owner) : "", owner ?? reader.root)]
      : [];
  });
  return [...decorated, ...wholesale];
}

function skippingCallsOf(reader: Reader): Marker[] {
  return nodesMatching(reader.root, ["call", "raise_statement"], SKIPPING_CALL).flatMap((call) => {
    const owner = call.ancestors().find((each) => each.kind() === "function_definition");
    if (!reader.alwaysRuns(call, owner?.field("body") ?? reader.root)) return [];
    if (owner && nameOf(owner).startsWith("test")) return [markerAt(call, nameOf(owner), owner)];
    const runsForAll =
      !owner ||
      /^set_?up/i.test(nameOf(owner)) ||
      decoratorsOf(owner).some((each) => /autouse\s*=\s*True/.test(each.text()));
    if (runsForAll) return [markerAt(call, "", reader.root)];
    return isFixture(decoratorsOf(owner)) ? [markerAt(call, nameOf(owner), owner)] : [];
  });
}

export const python: Dialect = {
  language: "python",
  kinds: {
    calls: ["call"],
    asserts: ["assert_statement", "raise_statement"],
    bindings: ["assignment"],
    functions: ["function_definition", "lambda"],
    returns: ["return_statement"],
  },

  declarations: (reader) =>
    nodesMatching(reader.root, ["function_definition"], String.raw`^(async\s+)?def\s+test`).flatMap((node) => {
      const body = node.field("body");
      const attributes = decoratorsOf(node);
      const isTest = namesAround(node, "function_definition").length === 0 && !isFixture(attributes);
      return body && isTest
        ? [{ title: nameOf(node), suites: namesAround(node, "class_definition"), node, body, attributes }]
        : [];
    }),

  markers: (reader) => [...marksOf(reader), ...skippingCallsOf(reader)],

  checks(node, reader) {
    if (node.kind() === "raise_statement") return failureChecks(node, reader);
    const condition = node.children().find((child) => child.isNamed());
    return checksOfCondition(condition?.kind() === "tuple" ? ["true"] : reader.tokens(condition));
  },

  tables: ({ body, attributes = [] }, reader) => [
    ...attributes.flatMap(
      (node) =>
        chainOf(reader.tokens(node).slice(1))
          .find(({ name }) => name === "parametrize")
          ?.args?.slice(1, 2) ?? [],
    ),
    ...nodesOfKind(body, ["for_statement"]).map((loop) => reader.tokens(loop.field("right"))),
  ],

  swallows(parent, child, reader) {
    const kind = kindOf(parent);
    if ((kind !== "with_statement" && kind !== "try_statement") || parent.field("body")?.id() !== child.id())
      return null;
    const clauses = parent.children();
    if (clauses.some((each) => each.kind() === "with_clause" && SUPPRESSES.test(each.text())))
      return "the `with` around it drops its failure";
    const handler = clauses.find((each) => each.kind() === "except_clause" && CATCHES_ASSERTIONS.test(each.text()));
    return handler && dropsError(reader.tokens(handler)) ? "an `except` drops its failure" : null;
  },
};
