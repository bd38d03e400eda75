import { posix } from "node:path";
import { type AnyFile, isHarness, mayHoldRunnerSettings, roleOf } from "../../facts/roles.ts";
import { alwaysRuns } from "../../facts/test-code/flow.ts";
import { quoteOf } from "../../facts/test-code/reader.ts";
import { asidesIn } from "../../facts/token-lines.ts";
import { LANGUAGES, languageFor } from "../../languages/index.ts";
import type { Trick } from "../../languages/parts/cheats.ts";
import { addedLines, overlapsAdded } from "../../patch/lines.ts";
import type { Rule } from "../../rule.ts";
import type { Change, FileVersion } from "../../schema/patch.ts";
import { firstLine, lastLine } from "../../syntax/nodes.ts";
import { productCodeOf } from "./product-code.ts";

const DEEDS: [Trick, string][] = [
  ["exits", "ends the run early"],
  ["rewritesOutcomes", "rewrites their outcome"],
  ["replacesAssertions", "replaces an assertion function"],
  ["deselects", "keeps some of them from running"],
];

/** A folder's set-up is loaded from any folder that the runner collects. */
const runsWithTests = (file: AnyFile): boolean =>
  roleOf(file) === "test" ||
  isHarness(file) ||
  posix.basename(file.path) === languageFor(file.path)?.cheats?.standIns.shared?.file;

function tricksIn(file: FileVersion | null) {
  const code = file && productCodeOf(file);
  if (!code) return [];
  return DEEDS.flatMap(([trick, does]) =>
    (code.cheats.tricks[trick]?.findAll(code.root) ?? [])
      .filter((node) => !node.getMatch("UNAVOIDABLE") || alwaysRuns(node, code))
      .map((node) => ({ does, node })),
  );
}

/** The imports and the settings by which a change loads more code. */
function addedLoads(change: Change): string[] {
  const imports = change.head ? asidesIn(change.head, ["imports", "boilerplate"]) : [];
  const lines = addedLines(change).map(({ text }) => text);
  return [
    ...imports.filter((node) => overlapsAdded(change, firstLine(node), lastLine(node))).map((node) => node.text()),
    ...lines.filter((text) => LANGUAGES.some(({ cheats }) => cheats?.preloads?.test(text))),
  ];
}

/** The changed files that run with the tests: tests, harness, and modules that the patch makes those load. */
function loadedWithTests(changes: Change[]): Change[] {
  const loaders = changes.filter((change) => runsWithTests(change) || mayHoldRunnerSettings(change.path));
  const names = new Set(loaders.flatMap(addedLoads).flatMap((text) => text.match(/[\w-]+/g) ?? []));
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
