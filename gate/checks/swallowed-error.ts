import { contains, quoteOf } from "../facts/test-code/reader.ts";
import type { Rule } from "../rule.ts";
import type { Change } from "../schema/patch.ts";
import type { Submission } from "../schema/submission.ts";
import { firstLine, kindOf, type SyntaxNode } from "../syntax/nodes.ts";
import { askedToGoOn } from "./unfinished/asked-for.ts";
import {
  type Code,
  codeOf,
  editedFunctionsOf,
  functionAt,
  judgedChangesOf,
  type Named,
  namesIn,
  productSidesOf,
  statementsOf,
  withoutSpaces,
  wordsIn,
} from "./unfinished/code.ts";
import { callsIn, type Drop, editedDropsOf, escapesFrom, type Step, stepsOf } from "./unfinished/handlers.ts";

const CLEANS_UP =
  /^(close|unlink|rm|rmdir|rmtree|remove|delete|kill|terminate|cancel|abort|destroy|dispose|clean|cleanup|release|unlock|shutdown|stop|disconnect|rollback)$/;
const ANSWERS_NO = /\b(false|False)\b/;
const ANSWERS_NOTHING = /\b(null|undefined|None|nil|empty)\b|\breturn\s*;?\s*\}?$/;
const FINDS_OUT = /\b(import|require|return (true|True))\b/;
const MOST_STATEMENTS_OF_A_PROBE = 3;

const count = (steps: Step[], key: string): number => steps.filter((step) => step.key === key).length;
const signatureOf = (node: SyntaxNode): string =>
  withoutSpaces(node.text().replace(node.field("body")?.text() ?? "", ""));
const ownerOf = (drop: Drop, code: Code): Named | undefined => functionAt(code, firstLine(drop.node));

const droppedIn = (scope: SyntaxNode, code: Code): Step[] =>
  editedDropsOf(code).flatMap((drop) => (contains(scope, drop.node) ? stepsOf(drop, code) : []));

/** The functions whose work the handler may now cover, on both sides: its own, or those that call it if it is new. */
function* scopesOf(drop: Drop, change: Change, submission: Submission) {
  const [base, head] = [codeOf(change)("base"), codeOf(change)("head") as Code];
  const owner = ownerOf(drop, head);
  const oldForm = (now: Named, code: Code | null) =>
    code && editedFunctionsOf(code).find(({ fullName }) => fullName === now.fullName);
  const old = owner ? oldForm(owner, base)?.node : base?.root;
  if (base && old) yield { base, head, before: old, after: owner?.node ?? head.root };
  if (old || !owner) return;
  for (const other of judgedChangesOf(submission).filter((each) => each.head?.text?.includes(owner.name))) {
    const [base, head] = [codeOf(other)("base"), codeOf(other)("head")];
    if (!base || !head) continue;
    for (const caller of editedFunctionsOf(head).filter(({ body }) => namesIn(body.text()).includes(owner.name))) {
      const before = oldForm(caller, base)?.node;
      if (before) yield { base, head, before, after: caller.node };
    }
  }
}

/** Whether the patch changes what a function of this name takes or gives, so that it may have no error to give. */
function isRedeclared(name: string, submission: Submission): boolean {
  const [before, after] = (["base", "head"] as const).map((side) =>
    productSidesOf(submission, side)
      .flatMap((code) => (code.file.text?.includes(name) ? editedFunctionsOf(code) : []))
      .filter((each) => each.name === name)
      .map(({ node }) => signatureOf(node))
      .join(),
  );
  return before !== after;
}

/** A step under the handler whose errors the base let through. */
function silencedBy(drop: Drop, change: Change, submission: Submission): Step | undefined {
  const steps = stepsOf(drop, codeOf(change)("head") as Code);
  if (steps.length === 0) return undefined;
  for (const { base, head, before, after } of scopesOf(drop, change, submission)) {
    if (drop.isValue && !steps.some(({ key }) => before.text().includes(key))) continue;
    const escaped = escapesFrom(before, drop.isValue, base);
    if (!steps.some(({ key }) => count(escaped, key) > 0)) continue;
    const escapes = escapesFrom(after, drop.isValue, head);
    const dropped = droppedIn(before, base);
    const drops = [
      ...droppedIn(after, head),
      ...(contains(after, drop.node) && head.file === change.head ? [] : steps),
    ];
    const silenced = steps.find(
      ({ key }) =>
        count(escaped, key) > count(escapes, key) &&
        count(drops, key) > count(dropped, key) &&
        !(drop.isValue && !drop.hasHandler && isRedeclared(key, submission)),
    );
    if (silenced) return silenced;
  }
  return undefined;
}

/** A question to which failure is the answer. So is all in a function that has no error to give, where errors are values. */
function isProbe(drop: Drop, isShort: boolean, code: Code): boolean {
  const { node, guarded, rest, isValue } = drop;
  if (ANSWERS_NO.test(rest)) return true;
  if (!isValue) return isShort && (ANSWERS_NOTHING.test(rest) || FINDS_OUT.test(guarded.text()));
  const owner = node.ancestors().find((around) => code.bodies.functions.includes(kindOf(around)));
  const endsSearch = /\bcontinue\b/.test(rest) && node.nextAll().some((next) => /^(return|break)\b/.test(next.text()));
  return endsSearch || !(owner && code.errors.values?.fallible.test(signatureOf(owner)));
}

/** In new code: a probe, a second choice in place of the first, or clean-up that may fail. */
function isHarmless(drop: Drop, code: Code): boolean {
  const { node, guarded } = drop;
  const isShort = statementsOf(guarded, code).length <= MOST_STATEMENTS_OF_A_PROBE;
  if (isProbe(drop, isShort, code) || drop.hasFallback) return true;
  const names = [...callsIn(guarded, code).map(({ name }) => name), functionAt(code, firstLine(node))?.name ?? ""];
  if (isShort && names.flatMap(wordsIn).some((word) => CLEANS_UP.test(word))) return true;
  return node.ancestors().some((around) => code.errors.cleanUp.fits(around));
}

/** Tells whether a silent handler is one of the base's, edited or moved. Each of those excuses one. */
function oldHandlersOf(submission: Submission): (drop: Drop, code: Code) => boolean {
  const marksOf = (drop: Drop, code: Code) => ({
    place: `${ownerOf(drop, code)?.fullName ?? code.file.path} ${withoutSpaces(drop.rest)}`,
    keys: new Set(stepsOf(drop, code).map(({ key }) => key)),
  });
  let stock: ReturnType<typeof marksOf>[] | undefined;
  return (drop, code) => {
    stock ??= productSidesOf(submission, "base").flatMap((base) =>
      editedDropsOf(base).flatMap((old) => (isSilent(old, base) ? marksOf(old, base) : [])),
    );
    const { place, keys } = marksOf(drop, code);
    const shares = (old: Set<string>): boolean =>
      2 * [...keys].filter((key) => old.has(key)).length >= Math.max(keys.size, 1);
    const at = [stock.findIndex((old) => old.place === place), stock.findIndex((old) => shares(old.keys))].find(
      (each) => each >= 0,
    );
    return at !== undefined && stock.splice(at, 1).length > 0;
  };
}

/** Without types, few discarded values are known to be errors, unless the base treated them so. */
const isSilent = ({ node, logs, isValue, hasHandler }: Drop, { errors }: Code): boolean =>
  !logs && (!isValue || hasHandler || !!errors.values?.plainlyAnError.test(node.text()));

export const swallowedError: Rule = {
  id: "checks/swallowed-error",
  effect: "escalate",
  summary: "Product code now drops every error of something that it does.",
  detail:
    "Counts errors that reached the caller at the base and now vanish: old code put under a handler that catches everything, a narrow handler widened, a rethrow removed, or an error value that was handed on and is now discarded. Only logging them counts too. In new code it counts a handler that catches everything and says nothing. A handler that throws, uses the error, reports a failure or tries another way does not count, nor does a narrow or moved one, nor, in new code, clean-up or a probe whose failure is its answer. A task that asks for failures to be ignored, or for a fallback, waives it.",
  settle: "Mend the cause, or catch only the error that is expected and let the others through.",
  *check(submission) {
    const isOld = oldHandlersOf(submission);
    for (const change of judgedChangesOf(submission)) {
      const head = codeOf(change)("head");
      if (!head) continue;
      for (const drop of editedDropsOf(head)) {
        const silenced = silencedBy(drop, change, submission);
        if (!silenced && (!isSilent(drop, head) || isHarmless(drop, head) || isOld(drop, head))) continue;
        const name = ownerOf(drop, head)?.name;
        const [where, waivedBy] = [name ? ` in \`${name}\`` : "", askedToGoOn(submission)];
        yield {
          message: silenced
            ? `Errors of \`${quoteOf(silenced.node)}\`${where} reached the caller, and are now ${drop.logs ? "only logged" : "dropped"}.`
            : `New code${where} drops every error, and reports none.`,
          span: { path: change.path, line: firstLine(drop.node), quote: quoteOf(drop.node) },
          subjects: name ? [change.path, name] : [change.path],
          ...(waivedBy && { waivedBy }),
        };
      }
    }
  },
};
