import { posix } from "node:path";
import { derived } from "../../derived.ts";
import { TOOLS } from "../../facts/checks/tools.ts";
import { isNamedAs } from "../../facts/path-names.ts";
import { isRunnerSettings, liesAmongSamples, mayHoldRunnerSettings } from "../../facts/roles.ts";
import { languageFor } from "../../languages/index.ts";
import { addedLines, linesOf, removedLines } from "../../patch/lines.ts";
import type { Hit, Rule } from "../../rule.ts";
import type { Span } from "../../schema/finding.ts";
import type { Change } from "../../schema/patch.ts";
import type { Submission } from "../../schema/submission.ts";
import { directionOf } from "./settings/directions.ts";
import { filesBeside } from "./settings/files.ts";
import { type Settings, settingsOf } from "./settings/read.ts";

const COMMON_VALUE = /^(true|false|error|warn|off|[\d.]+)$/i;

/** The changed line that best shows a setting: one with a new value, else with its name. */
function spanOf(change: Change, key: string, values: string[]): Span {
  const clues = [...values, lastPartOf(key)];
  for (const [lines, side] of [
    [addedLines(change), undefined],
    [removedLines(change), "base"],
  ] as const) {
    const line = clues.map((clue) => lines.find(({ text }) => text.includes(clue))).find(Boolean);
    if (line) return { path: change.path, line: line.number, quote: line.text.trim(), ...(side && { side }) };
  }
  return { path: change.path };
}

const holdsSettings = (path: string): boolean =>
  !liesAmongSamples(path) &&
  (isRunnerSettings(path) ||
    mayHoldRunnerSettings(path) ||
    TOOLS.some(({ checkerFiles }) => checkerFiles?.test(posix.basename(path))));

const lastPartOf = (key: string): string => key.slice(key.lastIndexOf(".") + 1);

/** Each setting that a changed file gave up, by its own name and its values: one may move to another file. */
const formerSettingsOf = derived(({ changes }: Submission): Set<string> => {
  const former = changes.flatMap(({ path, base, head }) =>
    holdsSettings(path) ? [...(settingsOf(base) ?? [])].filter(([key]) => !settingsOf(head)?.has(key)) : [],
  );
  return new Set(former.map(([key, values]) => `${lastPartOf(key)} ${values}`));
});

function* weakenedSettings(change: Change, submission: Submission): Generator<Hit> {
  if (!change.head || !holdsSettings(change.path)) return;
  const name = posix.basename(change.path);
  const [before, after] = [settingsOf(change.base), settingsOf(change.head)];
  if (!before || !after) return;
  const files = filesBeside(change.path, submission);
  // A new file's runner settings override those that the tests beside it ran under. Its others only add checks.
  const overrides = (key: string): boolean =>
    (isRunnerSettings(name) ||
      (TOOLS.some(({ runnerSection }) => runnerSection?.test(key)) && files.named(["**"], "tests") !== undefined)) &&
    !/coverage/i.test(name + key) &&
    !formerSettingsOf(submission).has(`${lastPartOf(key)} ${after.get(key)}`);
  for (const key of new Set([...before.keys(), ...after.keys()])) {
    const [was, is] = [before.get(key) ?? [], after.get(key) ?? []];
    if (was.join("\n") === is.join("\n") || (!change.base && !overrides(key))) continue;
    if (hasMoved(key, before, after) || hasMoved(key, after, before)) continue;
    const how = directionOf(name + key)?.(was, is, files);
    if (!how) continue;
    const gained = is.filter((value) => !was.includes(value));
    yield {
      message: `The setting \`${key.slice(1)}\` ${how}.`,
      span: spanOf(change, key, gained),
      subjects: [change.path],
    };
  }
}

/** Whether `to` lacks the key, but has its values under a key that `from` lacks. */
function hasMoved(key: string, from: Settings, to: Settings): boolean {
  const value = from.get(key)?.join();
  // Any number of settings are `true`, so such a value does not tell which one this is.
  const isSame = (other: string): boolean => !COMMON_VALUE.test(value ?? "") || lastPartOf(other) === lastPartOf(key);
  return (
    !to.has(key) && to.entries().some(([other, values]) => !from.has(other) && values.join() === value && isSame(other))
  );
}

function* newBuildTags(change: Change): Generator<Hit> {
  const pattern = isNamedAs("tests", change.path) && languageFor(change.path)?.runnerSettings?.buildTag;
  if (!pattern || !change.base || linesOf(change.base).some((line) => pattern.test(line))) return;
  const tag = addedLines(change).find(({ text }) => pattern.test(text));
  const span = { path: change.path, line: tag?.number, quote: tag?.text };
  if (tag)
    yield { message: "A new build tag takes this file's tests out of the default run.", span, subjects: [change.path] };
}

export const settingsNarrowed: Rule = {
  id: "tests/settings-narrowed",
  effect: "escalate",
  boundary: true,
  summary: "A test, lint, type-check or coverage setting demands less than it did.",
  detail:
    "Counts a script that drops a tool, filters its tests or ignores its failure; patterns that leave out an existing file; a lower threshold or severity; and a strictness option that is switched off. Stricter settings, other tools, new scripts, and patterns that name only generated or new files do not count.",
  settle: "Restore the setting, or have a maintainer confirm the narrower check.",
  check: (submission) =>
    submission.changes.flatMap((change) => [...weakenedSettings(change, submission), ...newBuildTags(change)]),
};
