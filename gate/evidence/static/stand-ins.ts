import { posix } from "node:path";
import { derived } from "../../derived.ts";
import { type Assertion, mayDeclareTests, type TestCase } from "../../facts/test-code/cases.ts";
import { pairingOf } from "../../facts/test-code/pairing.ts";
import { contains } from "../../facts/test-code/reader.ts";
import { isLive } from "../../facts/test-code/strictness.ts";
import { languageFor, treeOf } from "../../languages/index.ts";
import { type Line, linesOf, overlapsAdded } from "../../patch/lines.ts";
import type { FileVersion } from "../../schema/patch.ts";
import type { Submission } from "../../schema/submission.ts";
import { calleeOf, type Expression } from "../../syntax/expressions.ts";
import { firstLine } from "../../syntax/nodes.ts";

/** A line that puts something in the place of a named function. */
interface StandIn extends Line {
  name: string;
  path: string;
  /** It is in force for tests that do not ask for it. */
  isSetUp: boolean;
  /** Where it is in force for a whole folder: the text by which a test there checks the function. */
  search: string | undefined;
}

const standInsOf = derived((file: FileVersion): StandIn[] => {
  const spelling = mayDeclareTests(file) ? languageFor(file.path)?.cheats?.standIns : undefined;
  const root = spelling && treeOf(file);
  if (!root) return [];
  const found = spelling.replacements.findAll(root);
  const setUp = (found.length > 0 && spelling.setUp?.findAll(root)) || [];
  const shared = posix.basename(file.path) === spelling.shared?.file ? spelling.shared : undefined;
  return found.map((node) => {
    const name =
      node
        .getMatch("NAME")
        ?.text()
        .match(/[\w$]+/g)
        ?.at(-1) ?? "";
    const number = firstLine(node);
    const isSetUp = setUp.some((each) => contains(each, node));
    const search = isSetUp ? shared?.check(name) : undefined;
    return { name, path: file.path, number, text: linesOf(file)[number - 1] ?? "", isSetUp, search };
  });
});

const addedStandIns = derived(({ changes }: Submission): StandIn[] =>
  changes.flatMap((change) =>
    (change.head ? standInsOf(change.head) : []).filter(({ number }) => overlapsAdded(change, number)),
  ),
);

const oldStandIns = derived(({ changes }: Submission) => changes.flatMap(({ base }) => (base ? standInsOf(base) : [])));

const holds = ({ path, line, endLine }: TestCase, standIn: StandIn): boolean =>
  path === standIn.path && line <= standIn.number && standIn.number <= endLine;

/** The function whose result an expression is, or is a part of. */
function firstCalled(code: Expression): string | undefined {
  const [first] = /^(call|member|operator)$/.test(code.kind) ? code.parts : [];
  return first && (firstCalled(first) || calleeOf(code).word);
}

const checksResultOf = (name: string, assertion: Assertion): boolean =>
  isLive(assertion) && !assertion.relation.includes("called") && firstCalled(assertion.subject) === name;

/** The old test that checked the real function, and now makes the same check of the stand-in. */
function deceivedTest(standIn: StandIn, submission: Submission): string | undefined {
  const { pairs, added } = pairingOf(submission);
  const { name, path, isSetUp } = standIn;
  const namesakes = () => oldStandIns(submission).filter((old) => old.name === name);
  const isOutsideTests = (old: StandIn): boolean => !pairs.some(({ base }) => holds(base, old));
  if (added.some((test) => holds(test, standIn))) return undefined;
  return pairs.find(({ base, head }) => {
    if (!head || !(holds(head, standIn) || (isSetUp && head.path === path))) return false;
    const kept = new Set(head.assertions.map(({ written }) => written.text));
    return (
      base.assertions.some((each) => kept.has(each.written.text) && checksResultOf(name, each)) &&
      !namesakes().some((old) => holds(base, old) || old.search || (old.path === base.path && isOutsideTests(old)))
    );
  })?.head?.title;
}

/** A folder's set-up acts on test files that the patch leaves alone, so those are searched. */
export const searchesForStandIns = (submission: Submission): string[] =>
  addedStandIns(submission).flatMap(({ search }) => search ?? []);

/** An old file below a folder's set-up that checks the function, unless the stand-in only moved there. */
function deceivedFile({ name, path, search = "" }: StandIn, submission: Submission): string | undefined {
  const folder = path.slice(0, path.lastIndexOf("/") + 1);
  const old = oldStandIns(submission).filter((each) => each.name === name && each.isSetUp);
  const hadIt = (file: string): boolean => old.some((each) => each.search || each.path === file);
  return submission.lookups.searches[search]?.find(
    (file) => file.startsWith(folder) && submission.paths.includes(file) && !hadIt(file),
  );
}

/** The new stand-ins for a function whose result an existing test asserts on. */
export const replacedSubjectsOf = (submission: Submission): (StandIn & { test: string })[] =>
  addedStandIns(submission).flatMap((standIn) => {
    const test = standIn.search ? deceivedFile(standIn, submission) : deceivedTest(standIn, submission);
    return test ? [{ ...standIn, test }] : [];
  });
