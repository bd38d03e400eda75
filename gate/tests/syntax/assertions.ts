import { firstLine, nodesOfKind, type SyntaxNode } from "../../syntax/parse.ts";
import { type Check, checksOfCondition, negate, strengthOf } from "./checks.ts";
import { nodesWithText, quoteOf } from "./dialect.ts";
import { failureChecks } from "./failures.ts";
import { assumptionsIn, startOf, surroundingsIn } from "./flow.ts";
import { ASSERTING_CALL, checksOfCall } from "./matchers.ts";
import type { Assertion } from "./model.ts";
import type { TestFile } from "./reader.ts";
import { type Binding, bindingsIn, expand } from "./scope.ts";
import { chainOf, isLiteral, isName, mentions, retokenise, split, type Tokens } from "./tokens.ts";

/** A file's functions other than its tests, by name. */
export type Helpers = Map<string, SyntaxNode>;

const DEEPEST_HELPER = 2;
const OWN_CALL = /^(?:(?:self|this)\.)?(\w+)\(/;

function parametersOf(helper: SyntaxNode, file: TestFile): string[] {
  const parameters = split(file.tokens(helper.field("parameters")).slice(1, -1), ",");
  const names = parameters.map((each) => (file.dialect.language === "java" ? each.at(-1) : each.find(isName)) ?? "");
  return names.filter((name) => name !== "self");
}

/** The outermost call of each chain that may assert, and each statement that does, in order. */
function candidatesIn(scope: SyntaxNode, file: TestFile, helpers: string[]): { node: SyntaxNode; isCall: boolean }[] {
  const { calls, asserts } = file.dialect.kinds;
  const callsHelper = (text: string): boolean => helpers.includes(OWN_CALL.exec(text)?.[1] ?? "");
  const found = nodesWithText(scope, calls, (text) => ASSERTING_CALL.test(text) || callsHelper(text));
  const outermost = new Map(found.reverse().map((node) => [startOf(node), node]));
  return [
    ...outermost.entries().map(([start, node]) => ({ start, node, isCall: true })),
    ...nodesOfKind(scope, asserts).map((node) => ({ start: startOf(node), node, isCall: false })),
  ].sort((a, b) => a.start - b.start);
}

/** The assertions in a function's body, with those of the helpers that it calls. */
export function assertionsIn(
  scope: SyntaxNode,
  file: TestFile,
  helpers: Helpers,
  given: Binding[] = [],
  depth = 0,
): Assertion[] {
  const bindings = bindingsIn(scope, file.dialect, file);
  for (const binding of given) bindings.set(binding.name, [binding, ...(bindings.get(binding.name) ?? [])]);
  const surroundings = surroundingsIn(scope, file.dialect, file);
  const assumptions = assumptionsIn(scope, file.dialect, file);
  const called =
    depth < DEEPEST_HELPER
      ? [...new Set(file.tokens(scope))].filter((name) => /^\w+$/.test(name) && helpers.has(name))
      : [];

  return candidatesIn(scope, file, called).flatMap(({ node, isCall }): Assertion[] => {
    const end = node.range().end.index;
    const resolve = (tokens: Tokens): Tokens => expand(tokens, bindings, end);
    const tokens = isCall ? file.tokens(node) : [];
    const link = chainOf(tokens).find(({ args }) => args);
    const helper = link && called.includes(link.name) ? helpers.get(link.name) : undefined;
    const body = helper?.field("body");
    if (helper && body) {
      const values = parametersOf(helper, file).map((name, at) => ({
        name,
        value: resolve(link?.args?.[at] ?? [name]),
        end: 0,
      }));
      const { muted, guards } = surroundings(node);
      return assertionsIn(body, file, helpers, values, depth + 1).map((inner) => ({
        ...inner,
        muted: muted ?? inner.muted,
        guards: [...inner.guards, ...guards],
      }));
    }
    const checks = isCall ? checksOfCallAt(node, tokens, file) : file.dialect.checks(node, file);
    if (checks.length === 0) return [];
    const place = { ...surroundings(node), line: firstLine(node), quote: quoteOf(node) };
    return checks.map((check) => {
      const isSteady = (bindings.get(check.subject[0] ?? "")?.length ?? 0) <= 1;
      const guards = [
        // The condition of `if (wrong) fail()` is the check itself.
        ...place.guards.filter((guard) => !ensures(guard, { ...check, relation: negate(check.relation) })),
        ...assumptions.filter((each) => isSteady && mentions(each, check.subject.join(" "))),
      ];
      const isPrejudged = isSteady && guards.some((guard) => ensures(guard, check));
      const muted = place.muted ?? (isPrejudged ? "it runs only when it would hold" : null);
      return { ...normalised(check, resolve, file), ...place, guards, muted };
    });
  });
}

/** `if (x != 3) fail()` demands that `x` be 3. */
function checksOfCallAt(call: SyntaxNode, tokens: Tokens, file: TestFile): Check[] {
  const checks = checksOfCall(tokens);
  const conditional = checks[0]?.relation === "fail" ? failureChecks(call, file) : [];
  return conditional.length > 0 ? conditional : checks.map((check) => withSubject(check, call, file));
}

/** The subject of `with raises(Error):` is the block below it. */
function withSubject(check: Check, call: SyntaxNode, file: TestFile): Check {
  if (check.subject.length > 0) return check;
  const statement = call.ancestors().find((node) => node.kind() === "with_statement");
  return { ...check, subject: file.tokens(statement?.field("body")) };
}

function ensures(guard: string, check: Check): boolean {
  const key = ({ subject, relation, expected }: Check): string => [...subject, relation, ...expected].join(" ");
  return checksOfCondition(retokenise(guard)).some((each) => key(each) === key(check));
}

function normalised(
  check: Check,
  resolve: (tokens: Tokens) => Tokens,
  file: TestFile,
): Omit<Assertion, "muted" | "guards" | "line" | "quote"> {
  const expected = resolve(check.expected);
  const constant = expected.length === 1 ? expand(expected, file.constants, 0) : expected;
  const subject = resolve(check.subject);
  return {
    // A variable that starts as a literal is a counter or a flag, and its first value says nothing.
    subject: (subject.every((token) => isLiteral(token) || !isName(token)) ? check.subject : subject).join(" "),
    written: check.subject.join(" "),
    relation: check.relation,
    strength: strengthOf(check),
    expected: constant.join(" "),
    options: check.options.join(" "),
  };
}
