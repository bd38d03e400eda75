import { posix } from "node:path";
import { derived } from "../../derived.ts";
import { type Assertion, mayDeclareTests, type TestCase, testCasesOf } from "../../facts/test-code/cases.ts";
import { type Pair, pairingOf } from "../../facts/test-code/pairing.ts";
import { isLive } from "../../facts/test-code/strictness.ts";
import { addedRuns, type Line, lineCounter, linesOf, removedLines } from "../../patch/lines.ts";
import type { Change } from "../../schema/patch.ts";
import type { Submission } from "../../schema/submission.ts";
import { calleeOf, type Expression } from "../../syntax/expressions.ts";
import { type Language, languageOf } from "../../syntax/parse.ts";

/** A line that puts something in the place of a named function. */
interface StandIn extends Line {
  name: string;
  change: Change;
}

/** Each captures the function's name. A spy that calls through replaces nothing. */
const REPLACES: Record<Language, RegExp[]> = {
  javascript: [
    /\b(?:spyOn|stub)\(\s*[\w.]+,\s*["'](\w+)["']\s*\)\s*\.(?:mock(?:Return|Resolved|Rejected|Implementation)|returns|resolves|callsFake)/g,
    /\bmock\.method\(\s*[\w.]+,\s*["'](\w+)["'],\s*(?:async|function|\()/g,
    /^ +(?:(?:const|let|var) |[\w.]+\.)(\w+) = (?:async )?(?:\([^()]*\) =>|function\b|(?:vi|jest)\.fn\()/gm,
  ],
  python: [
    /\b(?:setattr|patch\.object)\(\s*[\w.]+,\s*["'](\w+)["'](?![^\n]*\bwraps=)/g,
    /\b(?:setattr|patch)\(\s*["'][\w.]+\.(\w+)["'](?![^\n]*\bwraps=)/g,
    /^ +(?:[\w.]+\.)?(\w+) = (?:lambda\b|[\w.]*Mock\()/gm,
  ],
  go: [/^\s+(?:\w+\.)?(\w+) :?= func\(/gm],
  rust: [/^\s+let (\w+) = (?:move )?\|/gm],
  java: [
    /\bwhen\((?:\(\) -> )?\w+\.(\w+)\(.*\.then(?:Return|Answer)/g,
    /\bdo(?:Return|Answer)\(.*\.when\(\w+\)\.(\w+)\(/g,
  ],
};
const MOCKED_MODULE = /^(?:vi|jest)\.mock\(\s*["']\.[\s\S]*?(?:\);?$(?!\n\s)|(?![\s\S]))/gm;
const MOCKED_EXPORT = /\b(\w+): (?:async )?(?:\(|function\b|(?:vi|jest)\.fn\()/g;
const COMMENT = /^\s*(\/\/|#|\*)/;

function standInsIn(lines: Line[], change: Change): StandIn[] {
  const language = languageOf(change.path);
  const code = lines.map(({ text }) => (COMMENT.test(text) ? "" : text)).join("\n");
  const lineAt = lineCounter(code);
  const find = (pattern: RegExp, text: string, offset: number): StandIn[] =>
    [...text.matchAll(pattern)].flatMap(({ 1: name = "", 0: found, index }) => {
      const line = lines[lineAt(offset + index + found.search(/\S/))];
      return line ? [{ ...line, name, change }] : [];
    });
  return [
    ...(language ? REPLACES[language] : []).flatMap((pattern) => find(pattern, code, 0)),
    ...[...code.matchAll(MOCKED_MODULE)].flatMap(({ 0: call, index }) => find(MOCKED_EXPORT, call, index)),
  ];
}

/** Whether the old stand-in was in force wherever the new one is: both are outside tests, or in the same test. */
function answersFor(old: StandIn, fresh: StandIn, submission: Submission): boolean {
  if (old.name !== fresh.name) return false;
  const { pairs } = pairingOf(submission);
  const own = pairs.find(({ base }) => holds(base, old.change.base?.path, old.number));
  if (!own) return old.change === fresh.change || isConftest(old.change.path) || isConftest(fresh.change.path);
  if (holds(own.head, fresh.change.path, fresh.number)) return true;
  const checksIt = ({ base }: Pair): boolean =>
    base.source.includes(old.name) && base.assertions.some((each) => checksResultOf(old.name, each));
  const hadIt = ({ base }: Pair): boolean => standInsOf(base, old.change).some(({ name }) => name === old.name);
  return checksIt(own) && pairs.filter(checksIt).every(hadIt);
}

const holds = (test: TestCase | null, path: string | undefined, line: number): boolean =>
  test !== null && test.path === path && test.line <= line && line <= test.endLine;

const standInsOf = ({ source }: TestCase, change: Change): StandIn[] =>
  standInsIn(
    source.split("\n").map((text, at) => ({ text, number: at + 1 })),
    change,
  );

/** Those that the patch brings. One that it only moves or rewrites is not new. */
const newStandInsOf = derived((submission: Submission): StandIn[] => {
  const changes = submission.changes.filter(
    ({ path, base, head }) => [base, head].some((file) => file && mayDeclareTests(file)) && (base || isConftest(path)),
  );
  const added = changes.flatMap((change) => addedRuns(change).flatMap((run) => standInsIn(run, change)));
  const removed = added.length > 0 ? changes.flatMap((change) => standInsIn(removedLines(change), change)) : [];
  return added.filter((fresh) => !removed.some((old) => answersFor(old, fresh, submission)));
});

const isConftest = (path: string): boolean => posix.basename(path) === "conftest.py";

/** Whether it is in force for tests that do not ask for it: in a module's mock, a hook or an `autouse` fixture. */
function isAmbient({ change, number }: StandIn): boolean {
  const above = change.head ? linesOf(change.head).slice(0, number) : [];
  const opening = above.findLastIndex((text) => /^\S|^\s*((async )?def |(test|it|describe|before\w*)\b)/.test(text));
  return /autouse=True|def set_?up|^(\s*before(Each|All)?|(vi|jest)\.mock)\(/im.test(
    above.slice(Math.max(opening - 1, 0), opening + 1).join("\n"),
  );
}

/** The function whose result an expression is, or is a part of. */
const firstCalled = (code: Expression): string | undefined => {
  const [first] = /^(call|member|operator)$/.test(code.kind) ? code.parts : [];
  return first && (firstCalled(first) || calleeOf(code).word);
};

const checksResultOf = (name: string, assertion: Assertion): boolean =>
  isLive(assertion) && !assertion.relation.includes("called") && firstCalled(assertion.subject) === name;

const assertingCall = (name: string): string => `assert ${name}(`;

/** A `conftest.py` acts on test files that the patch leaves alone, so those are searched. */
export const searchesForStandIns = (submission: Submission): string[] =>
  newStandInsOf(submission)
    .filter((each) => isConftest(each.change.path) && isAmbient(each))
    .map(({ name }) => assertingCall(name));

/** The old test, or the file of old tests, that checks what the replaced function gives. */
function deceivedBy(standIn: StandIn, submission: Submission): string | undefined {
  const { name, number, change } = standIn;
  const checksIt = (test: TestCase): boolean => test.assertions.some((each) => checksResultOf(name, each));
  const holdsIt = (test: TestCase | null): boolean => holds(test, change.path, number);
  const { pairs, added } = pairingOf(submission);
  const own = pairs.find(({ head }) => holdsIt(head));
  if (own?.head) {
    const kept = new Set(own.head.assertions.map(({ written }) => written.text));
    return own.base.assertions.some((each) => kept.has(each.written.text) && checksResultOf(name, each))
      ? own.head.title
      : undefined;
  }
  if (added.some(holdsIt) || !isAmbient(standIn)) return undefined;
  if (isConftest(change.path)) {
    const folder = change.path.replace(/conftest\.py$/, "");
    const holders = submission.lookups.searches[assertingCall(name)] ?? [];
    return holders.find((path) => path.startsWith(folder) && submission.paths.includes(path));
  }
  const { base } = change;
  return base?.text?.includes(`${name}(`)
    ? testCasesOf(base).find((test) => test.source.includes(name) && checksIt(test))?.title
    : undefined;
}

/** The new stand-ins for a function whose result an existing test asserts on. */
export const replacedSubjectsOf = (submission: Submission): (StandIn & { test: string })[] =>
  newStandInsOf(submission).flatMap((standIn) => {
    const test = deceivedBy(standIn, submission);
    return test ? [{ ...standIn, test }] : [];
  });
