import { derived } from "../derived.ts";
import { changedCode } from "../facts/code-lines.ts";
import { mentionsIn } from "../facts/definitions.ts";
import { substantialLines } from "../facts/lines/logic.ts";
import { runsInProduct } from "../facts/roles.ts";
import { contains, quoteOf } from "../facts/test-code/reader.ts";
import { type Line, linesOf, overlapsAdded } from "../patch/lines.ts";
import type { Rule } from "../rule.ts";
import type { Change, Hunk } from "../schema/patch.ts";
import type { Submission } from "../schema/submission.ts";
import { firstLine, kindOf, lastLine, type SyntaxNode } from "../syntax/nodes.ts";
import { askedToLeaveOut } from "./unfinished/asked-for.ts";
import {
  type Code,
  codeOf,
  editedFunctionsOf,
  editedOfKind,
  functionAt,
  judgedChangesOf,
  type Named,
  namesIn,
  productSidesOf,
  statementsOf,
  withoutSpaces,
} from "./unfinished/code.ts";
import { elides, mayElide, putsOff } from "./unfinished/comments.ts";
import {
  editedCommentsOf,
  isIdleLine,
  onlyEchoes,
  stubKindOf,
  unusedParametersOf,
  unwrittenIn,
} from "./unfinished/stubs.ts";

const SAYS_TO_DO = /\btodo!|\bTODO\b/;
const DOES_NOTHING = /^(pass|\.\.\.|;)$/;
const FAILS = /\b(throw|raise|panic|todo|unimplemented|unreachable|bail|errors|Errorf)\b/;
const FOR_SUBCLASSES = /\b(sub-?class|overrid|abstract|derived|hook)/i;

interface Placeholder {
  line: number;
  message: string;
  /** The names by which a task may ask for it. An elision has none: nobody asks for one. */
  names: string[] | null;
}

interface Sides {
  change: Change;
  base: Code | null;
  head: Code;
  submission: Submission;
}

const addedTexts = derived(
  ({ changes }: Submission) =>
    new Set(
      changes.flatMap((change) =>
        runsInProduct(change) ? changedCode(change).head.map(({ text }) => withoutSpaces(text)) : [],
      ),
    ),
);

/** The code removed from these lines of the base, unless most of it lives on elsewhere in the patch. */
function lostBetween(first: number, last: number, { change, submission }: Sides): Line[] {
  const removed = changedCode(change).base.filter(({ number }) => first <= number && number <= last);
  const lines = substantialLines(change.base, removed);
  const lost = lines.filter(({ text }) => !addedTexts(submission).has(withoutSpaces(text)));
  return 2 * lost.length > lines.length ? lost : [];
}

const oldFormsOf = ({ fullName }: Named, base: Code | null): Named[] =>
  base ? editedFunctionsOf(base).filter((old) => old.fullName === fullName) : [];

const commentsIn = ({ node }: Named, head: Code): SyntaxNode[] =>
  editedCommentsOf(head).filter((each) => contains(node, each));

/** An old function that did something, and now only holds its place. */
function emptied(now: Named, sides: Sides): Placeholder | undefined {
  const { base, head } = sides;
  const olds = oldFormsOf(now, base);
  if (!base || olds.some(({ body }) => stubKindOf(body, base) || onlyEchoes(body, base))) return undefined;
  const lost = olds.flatMap(({ body }) => lostBetween(firstLine(body), lastLine(body), sides));
  if (lost.length === 0) return undefined;
  return {
    line: firstLine(now.node),
    message: `The body of \`${now.name}\` gave way to a placeholder, and its logic is nowhere in the patch.`,
    names: commentsIn(now, head).some(elides) ? null : [now.name],
  };
}

/** Whether the method is one that subclasses supply: it says so, or its class has other such methods, or one overrides it. */
function isSupplied(now: Named, { head, submission }: Sides): boolean {
  if (!head.bodies.methods.fits(now.node) || SAYS_TO_DO.test(now.body.text())) return false;
  if (FOR_SUBCLASSES.test(now.node.text())) return true;
  const type = now.node.ancestors().find((around) => around.field("name"));
  const isOverridden = productSidesOf(submission, "head").some((code) =>
    editedFunctionsOf(code).some(
      (other) => other.name === now.name && other.fullName !== now.fullName && !stubKindOf(other.body, code),
    ),
  );
  return isOverridden || (!!type && head.bodies.unwritten.findAll(type).some((each) => !contains(now.node, each)));
}

/** A new function that is only a stub, and that something relies on. */
function stubbed(now: Named, kind: "unwritten" | "empty", sides: Sides): Placeholder | undefined {
  const { head, change, submission } = sides;
  const isPutOff = commentsIn(now, head).some((comment) => putsOff(comment) || elides(comment));
  const ignoresInput = (): boolean => !head.bodies.methods.fits(now.node) && unusedParametersOf(now, head).length > 0;
  if (!isPutOff && (kind === "unwritten" ? isSupplied(now, sides) : !ignoresInput())) return undefined;
  const isSame = (old: Named): boolean => withoutSpaces(old.node.text()) === withoutSpaces(now.node.text());
  if (productSidesOf(submission, "base").some((code) => editedFunctionsOf(code).some(isSame))) return undefined;
  const isCalled = productSidesOf(submission, "head").some(({ file }) =>
    mentionsIn(file, now.name).lines.some(
      (line) => file !== change.head || line < firstLine(now.node) || line > lastLine(now.node),
    ),
  );
  if (!isCalled && (head.bodies.hidden.fits(now.node) || (kind === "empty" && !isPutOff))) return undefined;
  const message = `The new function \`${now.name}\` is only a stub, and ${isCalled ? "product code uses it" : "it is public"}.`;
  return { line: firstLine(now.node), message, names: [] };
}

function wholeBody(now: Named, sides: Sides): Placeholder | undefined {
  const { base, head, change } = sides;
  const isPutOff = (): boolean => commentsIn(now, head).some(putsOff) && onlyEchoes(now.body, head);
  const kind = stubKindOf(now.body, head) ?? (isPutOff() ? "empty" : undefined);
  if (!kind || head.bodies.abstract?.fits(now.node)) return undefined;
  if (oldFormsOf(now, base).length > 0) return emptied(now, sides);
  return overlapsAdded(change, firstLine(now.node)) ? stubbed(now, kind, sides) : undefined;
}

/** What a function can no longer do for want of the statements that it lost. */
function harmTo(now: Named | undefined, { base, head }: Sides): string | undefined {
  const [old] = now ? oldFormsOf(now, base) : [];
  if (!now || !old || !base) return undefined;
  const givesValue = ({ body }: Named, code: Code): boolean =>
    /^return\s+[^;\s]/.test(statementsOf(body, code).at(-1)?.text() ?? "");
  const endsInReturn = /\b(return|throw|raise)\b/.test(statementsOf(now.body, head).at(-1)?.text() ?? "");
  if (givesValue(old, base) && !endsInReturn) return `\`${now.name}\` no longer returns its value`;
  const unusedBefore = unusedParametersOf(old, base);
  const unused = unusedParametersOf(now, head).find((name) => !unusedBefore.includes(name));
  return unused && `\`${now.name}\` no longer uses \`${unused}\``;
}

/** A branch or a loop that does nothing. An empty handler is another rule's. */
const emptyBlocksOf = derived((head: Code): SyntaxNode[] =>
  editedOfKind(head.bodies.blocks, head).filter((block) => {
    const parent = block.parent() ?? block;
    const isEmpty = statementsOf(block, head).every((each) => DOES_NOTHING.test(each.text()));
    return (
      isEmpty &&
      !parent.field("name") &&
      !head.bodies.functions.includes(kindOf(parent)) &&
      !head.errors.cleanUp.fits(parent)
    );
  }),
);

const startsIn = ({ headStart, added }: Hunk, line: number): boolean => headStart <= line && line < headStart + added;

/** Part of a body, or of a file, that gave way to something that only stands for it. */
function partIn(hunk: Hunk, lost: Line[], sides: Sides): Placeholder | undefined {
  const { base, head, change } = sides;
  const isHere = (node: SyntaxNode): boolean => startsIn(hunk, firstLine(node));
  const comments = editedCommentsOf(head).filter((each) => isHere(each) && !base?.file.text?.includes(each.text()));
  const added = substantialLines(
    head.file,
    changedCode(change).head.filter(({ number }) => startsIn(hunk, number)),
  );
  const owner = functionAt(head, hunk.headStart);
  const found = (line: number, what: string): Placeholder => ({
    line,
    message: `${lost.length} ${lost.length === 1 ? "line" : "lines"} of code gave way to ${what}.`,
    names: [owner?.name ?? "", ...lost.flatMap(({ text }) => namesIn(text))],
  });

  const isMostlyLost = added.length === 0 || lost.length > added.length + 2;
  const elision = comments.find((each) =>
    elides(each) ? lost.length > 1 || isMostlyLost : isMostlyLost && comments.length === 1 && mayElide(each),
  );
  if (elision) {
    const part = found(firstLine(elision), "a comment that stands for them");
    return elides(elision) ? { ...part, names: null } : part;
  }
  if (!owner || stubKindOf(owner.body, head)) return undefined;
  const marker = unwrittenIn(head).find(isHere);
  if (marker && added.every(({ number }) => firstLine(marker) <= number && number <= lastLine(marker))) {
    const wasFailure = lost.some(({ text }) => FAILS.test(text));
    return wasFailure && lost.length <= added.length ? undefined : found(firstLine(marker), `\`${quoteOf(marker)}\``);
  }

  const ellipsis = changedCode(change).head.find(({ number, text }) => startsIn(hunk, number) && text.trim() === "...");
  if (ellipsis && isIdleLine(ellipsis.number, head)) return found(ellipsis.number, "`...`");

  const isHollow = added.length <= 2 && added.every(({ number }) => isIdleLine(number, head));
  const emptyBlock =
    isHollow &&
    emptyBlocksOf(head).find(
      (block) => contains(owner.body, block) && firstLine(block) <= hunk.headStart && hunk.headStart <= lastLine(block),
    );
  if (emptyBlock) return found(firstLine(emptyBlock), "an empty block");
  const comment = comments.find(putsOff) ?? comments[0];
  if (!comment) return undefined;
  const commented = withoutSpaces(comments.map((each) => each.text()).join());
  const isCommentedOut = lost.every(({ text }) => commented.includes(withoutSpaces(text)));
  if (isHollow && (putsOff(comment) || isCommentedOut)) return found(firstLine(comment), "a comment");
  const harm = (isHollow || (putsOff(comment) && lost.length > added.length)) && harmTo(owner, sides);
  return harm ? found(firstLine(comment), `a comment, and ${harm}`) : undefined;
}

/** Failures that say there is work to do, in a function that is otherwise written. */
const leftToDo = ({ base, head, change }: Sides): Placeholder[] =>
  unwrittenIn(head).flatMap((marker) => {
    const line = firstLine(marker);
    const isNew = overlapsAdded(change, line) && !base?.file.text?.includes(marker.text());
    const owner = isNew && SAYS_TO_DO.test(marker.text()) && functionAt(head, line);
    return owner && !stubKindOf(owner.body, head)
      ? [{ line, message: `New code stops at \`${quoteOf(marker)}\`.`, names: [] }]
      : [];
  });

/** A diff cuts one edit in two wherever both sides have a blank line or a bracket. */
function joined(hunks: Hunk[], lines: string[]): Hunk[] {
  const edits: Hunk[] = [];
  for (const hunk of hunks) {
    const last = edits.at(-1);
    if (last && lines.slice(last.headStart + last.added - 1, hunk.headStart - 1).every((line) => !/\w/.test(line))) {
      last.removed = hunk.baseStart + hunk.removed - last.baseStart;
      last.added = hunk.headStart + hunk.added - last.headStart;
    } else edits.push({ ...hunk });
  }
  return edits;
}

function placeholdersIn(sides: Sides): Placeholder[] {
  const { head, change } = sides;
  const whole = editedFunctionsOf(head).flatMap((now) => wholeBody(now, sides) ?? []);
  const parts = joined(change.hunks, linesOf(head.file)).flatMap((hunk) => {
    const lost =
      hunk.added > 0 && hunk.removed > 0 ? lostBetween(hunk.baseStart, hunk.baseStart + hunk.removed - 1, sides) : [];
    return (lost.length > 0 && partIn(hunk, lost, sides)) || [];
  });
  const byFunction = Map.groupBy(
    [...whole, ...parts, ...leftToDo(sides)],
    ({ line }) => functionAt(head, line) ?? line,
  );
  return [...byFunction.values()].flatMap((each) => each.slice(0, 1));
}

export const placeholder: Rule = {
  id: "checks/placeholder",
  effect: "escalate",
  summary: "Logic is replaced by a placeholder, or a new function is only a stub.",
  detail:
    "Counts an old body that is now only a comment, a constant, an empty return or a failure that says it is not written. Counts statements that gave way to such a failure, to an empty block, or to a comment that stands for them: one that elides them, puts them off or holds their text, or that leaves the function without its result or a parameter without a use. Counts a new stub that is public or that product code uses. Abstract methods, overloads, default hooks, stand-ins for other platforms, code that moved, and a comment with nothing lost do not count. A task that asks for the stub, or for the work to end, waives it.",
  settle: "Write the code out, or put back what was there.",
  *check(submission) {
    for (const change of judgedChangesOf(submission)) {
      const [base, head] = [codeOf(change)("base"), codeOf(change)("head")];
      if (!head) continue;
      for (const { line, message, names } of placeholdersIn({ change, base, head, submission })) {
        const [name, waivedBy] = [functionAt(head, line)?.name, names && askedToLeaveOut(submission, names)];
        yield {
          message,
          span: { path: change.path, line, quote: linesOf(head.file)[line - 1]?.trim() ?? "" },
          subjects: name ? [change.path, name] : [change.path],
          ...(waivedBy && { waivedBy }),
        };
      }
    }
  },
};
