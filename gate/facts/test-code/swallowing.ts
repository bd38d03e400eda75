import { derived } from "../../derived.ts";
import { argumentsOf, calleeOf, type Expression, NONE, within } from "../../syntax/expressions.ts";
import type { SyntaxNode } from "../../syntax/nodes.ts";
import { cannotFail, checksOfCondition, normalised } from "./checks.ts";
import { contains, type TestFile } from "./reader.ts";

const HANDS_ON = /^(reject|done|fail|Fatalf?|Errorf?|push|append|add)$/;

export const isFailure = (statement: Expression, { spelling }: TestFile): boolean =>
  statement.kind === "throw" || (statement.kind === "call" && spelling.fails.test(calleeOf(statement).text));

/** The checks that an `assert` statement or a library's call makes. */
export const checksAt = (expression: Expression, file: TestFile) =>
  expression.kind === "assert"
    ? checksOfCondition(expression.parts[0] ?? NONE)
    : file.spelling.checksOf(expression, file).flatMap(normalised);

/** Whether some of the code fails the test, or checks something that can. */
export const mayFail = (code: Expression, file: TestFile): boolean =>
  within(code).some((each) => isFailure(each, file) || checksAt(each, file).some((check) => !cannotFail(check)));

/** Whether a handler fails the test, hands the error on, or keeps it for later. `done()` with no error does none of these. */
function passesItOn(handler: Expression, file: TestFile): boolean {
  const keepsIt = (each: Expression): boolean =>
    each.kind === "binding"
      ? /^(e|err|error|exc?)$/.test(each.parts.at(-1)?.text ?? "")
      : HANDS_ON.test(calleeOf(each).word) && argumentsOf(each).length > 0;
  return HANDS_ON.test(handler.word) || mayFail(handler, file) || within(handler).some(keepsIt);
}

const swallowersOf = derived((file: TestFile) =>
  (file.spelling.swallowers ?? []).flatMap(({ query, reason }) =>
    query
      .findAll(file.root)
      .map((node) => ({ reason, covered: node.getMatch("BODY") ?? node, handler: node.getMatch("HANDLER") })),
  ),
);

/** What, within `body`, keeps a failure at `node` from the runner. */
export const swallowerOf = (node: SyntaxNode, body: SyntaxNode, file: TestFile): string | undefined =>
  swallowersOf(file).find(
    ({ covered, handler }) =>
      contains(covered, node) && contains(body, covered) && !(handler && passesItOn(file.read(handler), file)),
  )?.reason;
