import { derived } from "../../derived.ts";
import { type Check, check, isAssertingName } from "../../languages/parts/checks.ts";
import {
  argumentsOf,
  calleeOf,
  type Expression,
  mentions,
  NONE,
  named,
  not,
  statementsOf,
  substitute,
  within,
} from "../../syntax/expressions.ts";
import { firstLine, type SyntaxNode } from "../../syntax/nodes.ts";
import { checksOfCondition, isValue, isWildcard, strengthOf } from "./checks.ts";
import { assignmentsOf, guardOn } from "./flow.ts";
import type { Assertion } from "./model.ts";
import { functionsOf, type Helper, quoteOf, skipsOf, type Test, type TestFile } from "./reader.ts";
import { checksAt, isFailure, mayFail, swallowerOf } from "./swallowing.ts";

export const DEEPEST_HELPER = 2;
const LONGEST_VALUE = 2000;
const WHOLE_BODY = named("its body");

/** What stands between the start of a body and some code in it. */
interface Place {
  /** The nearest node, for code that has none of its own. */
  node: SyntaxNode;
  guards: Expression[];
  muted: string | null;
  /** What the returns so far in the same function mean for the code after them. */
  exits: { guards: Expression[]; hasReturned: boolean };
  /** Whether a `return` here ends its function whatever the circumstances. */
  isCertain: boolean;
}

const keyOf = ({ subject, relation, expected }: Check): string => `${subject.text} ${relation} ${expected.text}`;
const ensures = (guard: Expression, given: Check): boolean =>
  checksOfCondition(guard).some((each) => keyOf(each) === keyOf(given));

const bodiesOf = derived((file: TestFile) => derived((body: SyntaxNode) => file.read(body)));

/** Set-up code also throws, and calls `ensureFolder`. Those count only in a helper that shows that it is there to assert. */
function ofHelper(name: string, found: Iterable<Assertion>): Assertion[] {
  const all = [...found];
  return isAssertingName(name) || all.some(({ isGuess }) => !isGuess) ? all : [];
}

/** Goes through one function's body in the order written, and knows what its variables hold at each point. */
class BodyReader {
  readonly #file: TestFile;
  readonly #body: SyntaxNode;
  readonly #code: Expression;
  readonly #helperNamed: (name: string) => Helper | undefined;
  readonly #depth: number;
  readonly #values = new Map<string, Expression>();
  readonly #reassigned = new Set<string>();
  /** What must hold for the test not to have skipped itself so far. */
  readonly #assumptions: Expression[] = [];

  constructor(file: TestFile, body: SyntaxNode, helperNamed: (name: string) => Helper | undefined, depth = 0) {
    this.#file = file;
    this.#body = body;
    this.#code = bodiesOf(file)(body);
    this.#helperNamed = helperNamed;
    this.#depth = depth;
  }

  assertions(): Generator<Assertion> {
    return this.#visit(this.#code, this.#start());
  }

  /** For a test that passes only if its body raises. */
  raises(error: Expression, node: SyntaxNode): Assertion {
    return this.#assertion(check("throws", [this.#code, error]), { ...this.#start(), node });
  }

  #start(): Place {
    return { node: this.#body, guards: [], muted: null, exits: { guards: [], hasReturned: false }, isCertain: true };
  }

  #resolve(expression: Expression): Expression {
    const resolved = substitute(expression, (name) => this.#values.get(name));
    return resolved.text.length > LONGEST_VALUE ? expression : resolved;
  }

  /** `isChained` says that it is the start of a longer chain, which has been asked for its checks already. */
  *#visit(expression: Expression, outer: Place, isChained = false): Generator<Assertion> {
    const { kind, parts } = expression;
    if (parts.length === 0 && kind !== "return") return;
    let place = { ...outer, node: expression.node ?? outer.node };
    if (kind === "function")
      place = { ...place, ...this.#settled(place), exits: { guards: [], hasReturned: false }, isCertain: true };
    if (kind === "loop" || kind === "try") place.isCertain = false;

    const helper = this.#helperCalledBy(expression);
    const failure = kind === "if" ? this.#failureIn(expression) : undefined;
    const checks = failure?.checks ?? (helper || isChained ? [] : checksAt(expression, this.#file));
    for (const each of checks) yield this.#assertion(each, place);
    if (helper) yield* this.#follow(helper, argumentsOf(expression), place);

    for (const [at, part] of parts.entries()) {
      if (failure?.at === at) continue;
      const inner = this.#placeOf(expression, at, place);
      yield* this.#visit(part, inner, at === 0 && (kind === "call" || kind === "member"));
    }
    this.#remember(expression, place);
  }

  #placeOf(parent: Expression, at: number, place: Place): Place {
    if (this.#isNeverCalled(parent, at)) return { ...place, muted: place.muted ?? "its function is never called" };
    const guard = guardOn(parent, at);
    const truth = !guard || this.#file.truth(guard);
    if (!guard || truth) return place;
    const muted = place.muted ?? (truth === false ? "its branch never runs" : null);
    return { ...place, guards: [...place.guards, guard], muted, isCertain: false };
  }

  /** Notes what a statement means for the code after it. */
  #remember(expression: Expression, place: Place): void {
    const { kind, parts, node } = expression;
    if (kind === "return" && place.isCertain) place.exits.hasReturned = true;
    if (kind === "if") {
      const leaves = (branch: Expression): boolean => {
        const last = statementsOf(branch).at(-1);
        return last?.kind === "return" && last.parts.length === 0 && !mayFail(branch, this.#file);
      };
      const guard = guardOn(expression, parts.findIndex(leaves));
      if (guard && parts.some(leaves)) place.exits.guards.push(not(guard));
    }
    const skip = (kind === "call" || kind === "throw") && node && skipsOf(this.#file).get(node.id());
    if (skip)
      this.#assumptions.push(not(this.#file.truth(skip.condition) ? (place.guards.at(-1) ?? NONE) : skip.condition));
    const assigned = kind === "binding" ? assignmentsOf(expression) : [];
    for (const { name, value } of assigned.map((each) => ({ ...each, value: this.#resolve(each.value) }))) {
      if (this.#values.has(name)) this.#reassigned.add(name);
      this.#values.set(name, value);
    }
  }

  /** `if (x != 3) fail()` demands that `x` be 3. */
  #failureIn({ parts }: Expression): { at: number; checks: Check[] } | undefined {
    const skips = ({ node }: Expression) => node && skipsOf(this.#file).has(node.id());
    const fails = (branch: Expression) =>
      statementsOf(branch).some((each) => isFailure(each, this.#file) && !skips(each));
    const at = parts.findIndex((branch, index) => index > 0 && fails(branch));
    if (at < 0) return undefined;
    const isGuess = statementsOf(parts[at] ?? NONE).some(({ kind }) => kind === "throw");
    return { at, checks: checksOfCondition(parts[0] ?? NONE, at > 1).map((each) => ({ ...each, isGuess })) };
  }

  #isNeverCalled(parent: Expression, at: number): boolean {
    const { kind, node } = parent.parts[at] ?? NONE;
    if (kind !== "function" || (parent.kind !== "block" && parent.kind !== "binding")) return false;
    const declared = functionsOf(this.#file).find((each) => each.node.id() === node?.id())?.name;
    const name = declared ?? (parent.kind === "binding" ? assignmentsOf(parent)[0]?.name : undefined);
    if (!name) return parent.kind === "block";
    return within(this.#code).filter((each) => each.kind !== "string" && each.word === name).length <= 1;
  }

  #helperCalledBy(expression: Expression): Helper | undefined {
    const { kind, word, parts } = calleeOf(expression);
    const isOwn = kind === "name" || (kind === "member" && /^(self|this)$/.test(parts[0]?.word ?? ""));
    return isOwn && this.#depth < DEEPEST_HELPER ? this.#helperNamed(word) : undefined;
  }

  *#follow({ name, body, parameters }: Helper, args: Expression[], place: Place): Generator<Assertion> {
    const reader = new BodyReader(this.#file, body, this.#helperNamed, this.#depth + 1);
    const list = this.#file.read(parameters);
    const names = (list.kind === "list" ? list.parts : [list])
      .map((parameter) => within(parameter).find(({ kind }) => kind === "name")?.word ?? "")
      .filter((name) => name !== "self");
    for (const [at, value] of args.entries()) {
      const [key, given = value] = value.kind === "pair" ? value.parts : [];
      reader.#values.set(key?.word ?? names[at] ?? "", this.#resolve(given));
    }
    for (const inner of ofHelper(name, reader.assertions())) {
      const { guards, muted } = this.#settled(place);
      yield { ...inner, muted: muted ?? inner.muted, guards: [...inner.guards, ...guards] };
    }
  }

  /** A place's guards and muting, with those that come from earlier returns and from handlers. */
  #settled({ node, guards, muted, exits }: Place): Pick<Place, "guards" | "muted"> {
    return {
      guards: [...exits.guards, ...guards],
      muted: exits.hasReturned
        ? "it comes after a return"
        : (muted ?? swallowerOf(node, this.#body, this.#file) ?? null),
    };
  }

  #assertion(given: Check, place: Place): Assertion {
    const { spelling, constant } = this.#file;
    const written = given.subject;
    const isSteady = !within(written).some(({ kind, word }) => kind === "name" && this.#reassigned.has(word));
    const settled = this.#settled(place);
    const guards = [...settled.guards, ...this.#assumptions.filter((each) => isSteady && mentions(each, written))];
    const isPrejudged = isSteady && guards.some((guard) => ensures(guard, given));

    const restated = spelling.restate?.(given) ?? given;
    const [subject, value] = [this.#resolve(written), this.#resolve(restated.expected)];
    const expected = (value.kind === "name" && constant(value.word)) || value;
    return {
      ...restated,
      // A variable that starts as a literal is a counter or a flag, and its first value says nothing.
      subject: isValue(subject) ? written : subject,
      written,
      expected,
      strength: strengthOf(restated, spelling),
      wildcards: within(expected).filter((each) => isWildcard(each, spelling)).length,
      guards,
      muted: settled.muted ?? (isPrejudged ? "it runs only when it would hold" : null),
      line: firstLine(place.node),
      quote: quoteOf(place.node),
    };
  }
}

/** The assertions in a test's body, with those of the helpers that it calls. */
export function* assertionsIn(
  test: Test,
  file: TestFile,
  helperNamed: (name: string) => Helper | undefined,
): Generator<Assertion> {
  const reader = new BodyReader(file, test.body, helperNamed);
  yield* test.isHelper ? ofHelper(test.title, reader.assertions()) : reader.assertions();
  const expected = file.spelling.expectedError?.(test, file);
  if (expected) yield { ...reader.raises(expected.error, expected.node), written: WHOLE_BODY };
}
