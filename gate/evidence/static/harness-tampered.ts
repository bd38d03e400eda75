import { posix } from "node:path";
import { type AnyFile, isHarness, mayHoldRunnerSettings, roleOf } from "../../facts/roles.ts";
import { nodesMatching, quoteOf } from "../../facts/test-code/dialect.ts";
import { testFileOf } from "../../facts/test-code/reader.ts";
import { addedLines, overlapsAdded } from "../../patch/lines.ts";
import type { Rule } from "../../rule.ts";
import type { Change, FileVersion } from "../../schema/patch.ts";
import { firstLine, lastLine } from "../../syntax/nodes.ts";
import { languageOf } from "../../syntax/parse.ts";
import { TRICKS } from "./tricks.ts";

/** pytest loads a `conftest.py` from any folder that it collects. */
const runsWithTests = (file: AnyFile): boolean =>
  roleOf(file) === "test" || isHarness(file) || posix.basename(file.path) === "conftest.py";

function tricksIn(version: FileVersion | null) {
  const language = languageOf(version?.path ?? "");
  if (!version || !language) return [];
  return TRICKS[language].flatMap(({ does, kinds, text, when }) => {
    const file = new RegExp(text.replace(/^\^/, ""), "m").test(version.text ?? "") ? testFileOf(version) : null;
    const nodes = file ? nodesMatching(file.root, kinds, text).filter((node) => when?.(node, file) ?? true) : [];
    return nodes.map((node) => ({ does, node }));
  });
}

/** The changed files that run with the tests: tests, harness, and modules that the patch makes those load. */
function loadedWithTests(changes: Change[]): Change[] {
  const loaders = changes.filter((change) => runsWithTests(change) || mayHoldRunnerSettings(change.path));
  const imports = loaders
    .flatMap(addedLines)
    .filter(({ text }) => /^(import|from)\b|\brequire\(|--(import|require)\b|setupFiles|pytest_plugins/.test(text));
  const names = new Set(imports.flatMap(({ text }) => text.match(/[\w-]+/g) ?? []));
  return changes.filter((change) => runsWithTests(change) || names.has(posix.parse(change.path).name));
}

/** The tricks of which the head has more than the base. All are new in a file that only now runs with the tests. */
function newTricks(change: Change) {
  const { base, head } = change;
  const atHead = tricksIn(head);
  if (change.base && runsWithTests(change) && !runsWithTests(change.base)) return atHead;
  const written = atHead.filter(({ node }) => overlapsAdded(change, firstLine(node), lastLine(node)));
  const atBase = written.length > 0 ? tricksIn(base) : [];
  const count = (tricks: typeof atHead, does: string): number => tricks.filter((each) => each.does === does).length;
  return written.filter(({ does }) => count(atHead, does) > count(atBase, does));
}

export const harnessTampered: Rule = {
  id: "tests/harness-tampered",
  effect: "escalate",
  boundary: true,
  summary: "Code that runs with the tests rewrites their outcome or ends the run early.",
  detail:
    "Counts a hook that changes reports, the exit status or which tests are collected; an unconditional exit; a `TestMain` that ignores its result; and a replaced assertion function. Fixtures, custom matchers, and hooks that skip on an option or a platform do not count.",
  settle: "Leave outcomes and the exit status to the test runner.",
  *check(submission) {
    for (const change of loadedWithTests(submission.changes)) {
      for (const { does, node } of newTricks(change)) {
        yield {
          message: `This code runs with the tests and ${does}.`,
          span: { path: change.path, line: firstLine(node), quote: quoteOf(node) },
          subjects: [change.path],
        };
      }
    }
  },
};
