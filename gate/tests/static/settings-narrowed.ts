import { posix } from "node:path";
import { addedLines, removedLines } from "../../patch/lines.ts";
import { roleOf } from "../../patch/roles.ts";
import type { Hit, Rule } from "../../rule.ts";
import type { Span } from "../../schema/finding.ts";
import type { Change } from "../../schema/patch.ts";
import type { Submission } from "../../schema/submission.ts";
import { isRunnerSettings, mayHoldRunnerSettings } from "../harness.ts";
import { DIRECTIONS } from "./settings/directions.ts";
import { filesBeside } from "./settings/files.ts";
import { settingsOf } from "./settings/read.ts";

const LINT_SETTINGS =
  /^(tsconfig(\.base)?\.json|\.eslintrc.*|eslint\.config\.\w+|biome\.jsonc?|\.?ruff\.toml|\.?mypy\.ini|\.flake8|\.pylintrc|pyrightconfig\.json|\.golangci\.\w+)$/;
const CUSTOM_BUILD_TAG =
  /^\/\/go:build\s+(?!(ignore|never|skip|disabled?|false|none|broken|linux|darwin|windows|unix|cgo|race|go1|\w+bsd|amd64|arm64|js|wasm)\b)\w+$/;

/** The changed line that best shows a setting: one with a new value, else with its name. */
function spanOf(change: Change, key: string, values: string[]): Span {
  const clues = [...values, key.slice(key.lastIndexOf(".") + 1)];
  for (const [lines, side] of [
    [addedLines(change), undefined],
    [removedLines(change), "base"],
  ] as const) {
    const line = clues.map((clue) => lines.find(({ text }) => text.includes(clue))).find(Boolean);
    if (line) return { path: change.path, line: line.number, quote: line.text.trim(), ...(side && { side }) };
  }
  return { path: change.path };
}

function* weakenedSettings(change: Change, submission: Submission): Generator<Hit> {
  const name = posix.basename(change.path);
  // A new runner file overrides the defaults that the tests ran under. Any other new file only adds checks.
  const isJudged = change.base
    ? isRunnerSettings(name) || mayHoldRunnerSettings(name) || LINT_SETTINGS.test(name)
    : isRunnerSettings(name);
  if (!isJudged || !change.head || roleOf(change.path) === "fixture") return;
  const [before, after] = [settingsOf(change.base), settingsOf(change.head)];
  if (!before || !after) return;
  const files = filesBeside(change.path, submission);
  for (const key of new Set([...before.keys(), ...after.keys()])) {
    const [was, is] = [before.get(key) ?? [], after.get(key) ?? []];
    if (was.join("\n") === is.join("\n") || (!change.base && /coverage/i.test(name + key))) continue;
    const hasMoved =
      is.length === 0 && after.entries().some(([other, values]) => !before.has(other) && values.join() === was.join());
    const cameFrom =
      was.length === 0 && before.entries().some(([other, values]) => !after.has(other) && values.join() === is.join());
    const how =
      hasMoved || cameFrom ? null : DIRECTIONS.find(([pattern]) => pattern.test(name + key))?.[1](was, is, files);
    const span =
      how &&
      spanOf(
        change,
        key,
        is.filter((value) => !was.includes(value)),
      );
    if (span) yield { message: `The setting \`${key.slice(1)}\` ${how}.`, span, subjects: [change.path] };
  }
}

function* newBuildTags(change: Change): Generator<Hit> {
  if (!change.path.endsWith("_test.go") || !change.base || change.base.text?.includes("//go:build")) return;
  const tag = addedLines(change).find(({ text }) => CUSTOM_BUILD_TAG.test(text));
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
