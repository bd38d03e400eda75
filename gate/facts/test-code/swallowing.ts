import { derived } from "../../derived.ts";
import { argumentsOf, calleeOf, type Expression, NONE, within } from "../../syntax/expressions.ts";
import { lastLine, type SyntaxNode } from "../../syntax/nodes.ts";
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

const swallowersBelow = (scope: SyntaxNode, { spelling }: TestFile) =>
  (spelling.swallowers ?? []).flatMap(({ query, reason }) =>
    query
      .findAll(scope)
      .map((node) => ({ reason, covered: node.getMatch("BODY") ?? node, handler: node.getMatch("HANDLER") })),
  );

/** Starting a search costs about as much as searching this many lines. */
const LINES_A_SEARCH = 200;

/** Most patches write a few tests of a long file. So functions are searched singly, until one search of all is cheaper. */
const swallowersOf = derived((file: TestFile) => {
  const inWholeFile = derived((root: SyntaxNode) => swallowersBelow(root, file));
  let searchesLeft = lastLine(file.root) / LINES_A_SEARCH;
  return derived((body: SyntaxNode) => {
    const near = --searchesLeft > 0 ? swallowersBelow(body.parent() ?? body, file) : inWholeFile(file.root);
    return near.filter(({ covered }) => contains(body, covered));
  });
});

/** What, within `body`, keeps a failure at `node` from the runner. */
export const swallowerOf = (node: SyntaxNode, body: SyntaxNode, file: TestFile): string | undefined =>
  swallowersOf(file)(body).find(
    ({ covered, handler }) => contains(covered, node) && !(handler && passesItOn(file.read(handler), file)),
  )?.reason;
