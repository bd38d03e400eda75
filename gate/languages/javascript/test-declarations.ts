import { derived } from "../../derived.ts";
import {
  chainOf,
  type Expression,
  isLiteral,
  type Link,
  listOf,
  memberOf,
  NONE,
  named,
} from "../../syntax/expressions.ts";
import { firstLine, type SyntaxNode } from "../../syntax/nodes.ts";
import { field, shaped } from "../../syntax/query-rules.ts";
import { type Declaration, type Mark, type TestSource, titleOf } from "../parts/tests.ts";
import { grammar } from "./grammar.ts";

const RUNNER = /^([xf]?)(test|it|specify|describe|suite|context)$/;
const SUITE = /^[xf]?(describe|suite|context)$/;
const MODIFIER =
  /^(|skip|only|todo|each|for|concurrent|sequential|serial|skipIf|todoIf|failingIf|runIf|fails|failing|fixme|describe|test|if)$/;
const SWITCHED_OFF = /^(skip|todo|fails|failing|fixme|expectFailure)$/;
const SKIPS_WHEN = new Map(Object.entries({ skipIf: true, todoIf: true, failingIf: true, runIf: false, if: false }));
export const CALLBACK = { kind: "arrow_function, function_expression" };

const TITLE = { has: { kind: "string, template_string", nthChild: 1 } };
const ON_A_RESULT = field("function", field("object", { kind: "call_expression" }));
const WITH_TITLE = { ...shaped("expression_statement > call_expression", { arguments: TITLE }), not: ON_A_RESULT };

/** Calls with the form of a test's declaration. Whether one is depends on what its callee stands for. */
const candidates = grammar.query({
  rule: { any: [shaped("call_expression", { arguments: { has: { ...CALLBACK, pattern: "$CALLBACK" } } }), WITH_TITLE] },
  matches: ['test("sums", () => {})', 'it.todo("sums");'],
  ignores: ['expect(a).toBe("sums");', "test(a);"],
});

const RUNNER_NAME = { kind: "identifier", regex: RUNNER.source };
const PART = { regex: "^(skip|only|todo)$", pattern: "$NAME" };
const OF_A_RUNNER = { inside: { inside: field("value", RUNNER_NAME) } };
const FROM_A_RUNNER = {
  kind: "member_expression, subscript_expression, ternary_expression",
  has: { ...RUNNER_NAME, stopBy: "end" as const },
};
const renamings = grammar.query({
  rule: {
    any: [
      shaped("import_specifier", { name: { any: [PART, { ...RUNNER_NAME, pattern: "$NAME" }] }, alias: "$ALIAS" }),
      { kind: "shorthand_property_identifier_pattern", all: [PART, { pattern: "$ALIAS" }], ...OF_A_RUNNER },
      { ...shaped("pair_pattern", { key: PART, value: "$ALIAS" }), ...OF_A_RUNNER },
      shaped("variable_declarator", {
        name: "$ALIAS",
        value: { pattern: "$VALUE", any: [RUNNER_NAME, FROM_A_RUNNER] },
      }),
    ],
  },
  matches: [
    'import { skip as a } from "node:test"',
    "const { skip } = test",
    "const { only: a } = it",
    "const a = b ? it : it.skip",
  ],
  ignores: ["const { skip } = query", "const a = b.test"],
});

interface Registration extends Declaration {
  links: Link[];
  options: Expression[];
}

/** The branch that `condition ? test.skip : test` takes, or a plain `test` when that depends on the circumstances. */
function chosen(callee: Expression, file: TestSource): Expression {
  if (callee.kind !== "if") return callee;
  const [condition = NONE, ...branches] = callee.parts;
  const truth = file.truth(condition);
  if (truth !== undefined) return branches[truth ? 0 : 1] ?? NONE;
  const [first = NONE, second = NONE] = branches;
  if (first.text === second.text) return first;
  const runner = branches.flatMap(chainOf).find(({ name }) => RUNNER.test(name));
  return runner ? named(runner.name.replace(RUNNER, "$2")) : NONE;
}

/** Other names that the file has for `test`, `test.skip` and the like. */
function aliasesOf(file: TestSource): Map<string, Expression> {
  const aliases = new Map([
    ["t", named("test")],
    ["tap", named("test")],
  ]);
  for (const node of renamings.findAll(file.root)) {
    const [name, value] = [titleOf(node), node.getMatch("VALUE")];
    const meaning = value
      ? chosen(file.read(value), file)
      : RUNNER.test(name)
        ? named(name)
        : memberOf(named("test"), name);
    aliases.set(node.getMatch("ALIAS")?.text() ?? "", meaning);
  }
  return aliases;
}

const registrationsOf = derived((file: TestSource): Registration[] => {
  const aliases = aliasesOf(file);
  return candidates.findAll(file.root).flatMap((node) => {
    const [callee = NONE, first = NONE, ...rest] = file.read(node).parts;
    const [start, ...more] = chainOf(chosen(callee, file));
    const alias = aliases.get(start?.name ?? "");
    const links = [...(alias ? chainOf(alias) : start ? [start] : []), ...more];
    if (!RUNNER.test(links[0]?.name ?? "") || !links.slice(1).every(({ name }) => MODIFIER.test(name))) return [];
    const body = node.getMatch("CALLBACK")?.field("body") ?? undefined;
    // In a test, `t.skip("why")` declares nothing.
    if (!body && /^(t|context)$/.test(start?.name ?? "")) return [];
    const title = first.kind === "function" ? "" : isLiteral(first) ? first.word : (first.node?.text() ?? "");
    const options = [first, ...rest].find(({ kind }) => kind === "list")?.parts ?? [];
    return [{ node, title, links, options, body: links.some(({ name }) => SUITE.test(name)) ? undefined : body }];
  });
});

/** A loop around a test is its table. */
export const declarations = (file: TestSource): Declaration[] =>
  registrationsOf(file).map(({ node, title, body }) => {
    const table =
      body &&
      node
        .ancestors()
        .find((each) => each.kind() === "for_in_statement")
        ?.field("right");
    return { node, title, body, attributes: table ? [table] : [] };
  });

function markOf({ links, options }: Registration, file: TestSource): Mark["kind"] {
  const settings = options.flatMap((option) => {
    const [key = option, value = option] = option.parts;
    return file.truth(value) ? key.word : [];
  });
  const isRuledOut = links.some(
    ({ name, args }) => SKIPS_WHEN.has(name) && file.truth(args?.[0] ?? NONE) === SKIPS_WHEN.get(name),
  );
  const prefix = links[0]?.name[0];
  const words = [...links.map(({ name }) => name), ...settings];
  if (prefix === "f" || words.includes("only")) return "only";
  return prefix === "x" || isRuledOut || words.some((word) => SWITCHED_OFF.test(word)) ? "skip" : undefined;
}

export const marks = (file: TestSource): Mark[] =>
  registrationsOf(file).flatMap((each) => {
    const { node, title } = each;
    const kind = markOf(each, file);
    return !kind || (kind === "skip" && file.isConditional(node)) ? [] : [{ node, title, scope: node, kind }];
  });

/** Jest's table in a template literal has a row on each line. */
function templateTable(template: SyntaxNode, { read }: TestSource): Expression {
  const cells = template.children().filter((child) => child.kind() === "template_substitution");
  return listOf([...Map.groupBy(cells, firstLine).values()].map((row) => listOf(row.map((cell) => read(cell)))));
}

export function tables({ node, attributes = [] }: Declaration, file: TestSource): Expression[] {
  const given =
    chainOf(file.read(node.field("function"))).find(({ name }) => name === "each" || name === "for")?.args ?? [];
  return [
    ...given.map((table) => (table.node?.kind() === "template_string" ? templateTable(table.node, file) : table)),
    ...attributes.map((each) => file.read(each)),
  ];
}
