import { derived } from "../../derived.ts";
import { firstLine, type SyntaxNode } from "../../syntax/nodes.ts";
import { type Check, checkOf, checksOfCondition, negate, strengthOf } from "./checks.ts";
import { type Declaration, quoteOf } from "./dialect.ts";
import { failureChecks } from "./failures.ts";
import { assumptionsIn, surroundingsIn } from "./flow.ts";
import { ASSERTING_CALL, checksOfCall } from "./matchers.ts";
import type { Assertion } from "./model.ts";
import type { TestFile } from "./reader.ts";
import { type Binding, bindingsIn, expand, type Scope, scopeOf } from "./scope.ts";
import { chainOf, isLiteral, isName, mentions, retokenise, split, type Tokens } from "./tokens.ts";

/** A file's functions other than its tests, by name. */
export type Helpers = Map<string, SyntaxNode>;

interface Candidate {
  node: SyntaxNode;
  range: ReturnType<SyntaxNode["range"]>;
  isCall: boolean;
}

export const DEEPEST_HELPER = 2;
const OWN_CALL = /^(?:(?:self|this)\.)?(\w+)\(/;

function parametersOf(helper: SyntaxNode, file: TestFile): string[] {
  const parameters = split(file.tokens(helper.field("parameters")).slice(1, -1), ",");
  const names = parameters.map((each) => (file.dialect.language === "java" ? each.at(-1) : each.find(isName)) ?? "");
  return names.filter((name) => name !== "self");
}

/** The outermost call of each chain that may assert, and each statement that does, in order. */
function candidatesIn(scope: Scope, file: TestFile, isHelper: (name: string) => boolean): Candidate[] {
  const { calls, asserts } = file.dialect.kinds;
  const outermost = new Map<number, Candidate>();
  for (const node of scope.nodes(calls)) {
    const text = node.text();
    if (!ASSERTING_CALL.test(text) && !isHelper(OWN_CALL.exec(text)?.[1] ?? "")) continue;
    const range = node.range();
    if (!outermost.has(range.start.index)) outermost.set(range.start.index, { node, range, isCall: true });
  }
  const statements = scope.nodes(asserts).map((node) => ({ node, range: node.range(), isCall: false }));
  return [...outermost.values(), ...statements].sort((a, b) => a.range.start.index - b.range.start.index);
}

/** All that a body's tree says. What its variables hold depends on the caller, and is filled in later. */
function readBody(body: SyntaxNode, file: TestFile, isHelper: (name: string) => boolean) {
  const scope = scopeOf(body, file.dialect);
  const surroundings = surroundingsIn(scope, file.dialect, file);
  return {
    bindings: bindingsIn(scope.nodes(file.dialect.kinds.bindings), file),
    assumptions: assumptionsIn(scope, file.dialect, file),
    candidates: candidatesIn(scope, file, isHelper),
    read: derived(({ node, range, isCall }: Candidate) => {
      const tokens = isCall ? file.tokens(node) : [];
      const link = chainOf(tokens).find(({ args }) => args);
      const helperCall = link && isHelper(link.name) ? link : undefined;
      const checks = helperCall ? [] : isCall ? checksOfCallAt(node, tokens, file) : file.dialect.checks(node, file);
      if (!helperCall && checks.length === 0) return null;
      const place = { ...surroundings(node, range.start.index), line: range.start.line + 1, quote: quoteOf(node) };
      return { helperCall, checks, place };
    }),
  };
}

/** Reads the assertions in a function's body, with those of the helpers that it calls. Each helper is read once. */
export function assertionReader(file: TestFile, helpers: Helpers): (test: Declaration) => Generator<Assertion> {
  const readTest = (body: SyntaxNode) => readBody(body, file, (name) => helpers.has(name));
  const following = derived(readTest);
  const deepest = derived((body: SyntaxNode) => readBody(body, file, () => false));
  const partsOf = derived((helper: SyntaxNode) => ({ body: helper.field("body"), names: parametersOf(helper, file) }));

  function* assertionsIn(body: SyntaxNode, given: Binding[] = [], depth = 0): Generator<Assertion> {
    const {
      candidates,
      read,
      assumptions,
      bindings: own,
    } = (depth === 0 ? readTest : depth < DEEPEST_HELPER ? following : deepest)(body);
    const bindings = new Map(own);
    for (const binding of given) bindings.set(binding.name, [binding, ...(own.get(binding.name) ?? [])]);

    for (const candidate of candidates) {
      const step = read(candidate);
      if (!step) continue;
      const { helperCall, checks, place } = step;
      const resolve = (tokens: Tokens): Tokens => expand(tokens, bindings, candidate.range.end.index);
      const called = helpers.get(helperCall?.name ?? "");
      const helper = called && partsOf(called);
      if (helper?.body) {
        const values = helper.names.map((name, at) => ({
          name,
          value: resolve(helperCall?.args?.[at] ?? [name]),
          end: 0,
        }));
        for (const inner of assertionsIn(helper.body, values, depth + 1))
          yield { ...inner, muted: place.muted ?? inner.muted, guards: [...inner.guards, ...place.guards] };
      }
      for (const check of checks) {
        const isSteady = (bindings.get(check.subject[0] ?? "")?.length ?? 0) <= 1;
        const guards = [
          // The condition of `if (wrong) fail()` is the check itself.
          ...place.guards.filter((guard) => !ensures(guard, { ...check, relation: negate(check.relation) })),
          ...assumptions.filter((each) => isSteady && mentions(each, check.subject.join(" "))),
        ];
        const isPrejudged = isSteady && guards.some((guard) => ensures(guard, check));
        const muted = place.muted ?? (isPrejudged ? "it runs only when it would hold" : null);
        yield { ...normalised(check, resolve, file), ...place, guards, muted };
      }
    }
  }
  return function* (test) {
    yield* assertionsIn(test.body);
    const { node, error = [] } = file.dialect.expectedError?.(test, file) ?? {};
    if (!node) return;
    const check = normalised(checkOf(file.tokens(test.body), "throws", error), (tokens) => tokens, file);
    yield { ...check, written: "its body", muted: null, guards: [], line: firstLine(node), quote: quoteOf(node) };
  };
}

/** `if (x != 3) fail()` demands that `x` be 3. */
function checksOfCallAt(call: SyntaxNode, tokens: Tokens, file: TestFile): Check[] {
  if (file.dialect.onlyFails?.(tokens)) return [];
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
