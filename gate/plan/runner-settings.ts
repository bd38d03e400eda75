import { posix } from "node:path";
import * as toml from "smol-toml";
import { derived } from "../derived.ts";
import { isHarness, mayHoldRunnerSettings, roleOf } from "../facts/roles.ts";
import { versionsOf } from "../patch/files.ts";
import { addedLines, removedLines } from "../patch/lines.ts";
import type { Change } from "../schema/patch.ts";
import { type Table, tableOf } from "../syntax/documents.ts";

/** A file that holds runner settings among others, and the keys that are the runner's. */
interface Manifest {
  parse(text: string): unknown;
  write(table: Table): string;
  runnerKeys: string[][];
}

const MANIFESTS: Record<string, Manifest> = {
  "package.json": {
    parse: JSON.parse,
    write: (table) => JSON.stringify(table, null, 2),
    runnerKeys: [["jest"], ["mocha"], ["ava"], ["tap"], ["scripts", "test"], ["scripts", "pretest"]],
  },
  "pyproject.toml": { parse: toml.parse, write: toml.stringify, runnerKeys: [["tool", "pytest"]] },
};

const RUNNER_SETTING =
  /\b(addopts|testpaths|python_files|setupFiles|globalSetup|harness|autotests|surefire|skipTests|testFailureIgnore|pytest|go test|cargo test)\b|^\s*test\s*:/;

/** `into`, with the value at one key as `from` has it or lacks it. */
function copied(from: Table, into: Table, [key = "", ...rest]: string[]): Table {
  const value = rest.length > 0 ? copied(tableOf(from[key]), tableOf(into[key]), rest) : from[key];
  const isNothing =
    value === undefined || (rest.length > 0 && !(key in into) && Object.keys(tableOf(value)).length === 0);
  return isNothing
    ? Object.fromEntries(Object.entries(into).filter(([name]) => name !== key))
    : { ...into, [key]: value };
}

function merged(manifest: Manifest, baseText: string, headText: string): string | undefined {
  const read = (text: string): Table => tableOf(manifest.parse(text.replace(/^\uFEFF/, "")));
  try {
    const [base, head] = [read(baseText), read(headText)];
    const text = manifest.write(manifest.runnerKeys.reduce((table, key) => copied(base, table, key), head));
    return text === manifest.write(head) ? undefined : text;
  } catch {
    // A manifest that does not parse stops the run at head, which says so.
    return undefined;
  }
}

/** A changed manifest with the base's runner settings put back. It keeps the head's dependencies where it can. */
export const withBaseRunnerSettings = derived((change: Change): [path: string, text: string][] => {
  const [before, after] = [change.base?.text, change.head?.text];
  if (!before || !after || !mayHoldRunnerSettings(change.path)) return [];
  const manifest = MANIFESTS[posix.basename(change.path)];
  const touchesRunner = [...addedLines(change), ...removedLines(change)].some(({ text }) => RUNNER_SETTING.test(text));
  const text = manifest ? merged(manifest, before, after) : touchesRunner && before;
  return text ? [[change.path, text]] : [];
});

/** A new helper does nothing until a test imports it. A runner loads its settings and set-up files unasked. */
export function changesHarness(change: Change): boolean {
  const isNewHelper =
    !change.base && roleOf(change) === "test-support" && !/conftest|setup|__init__/i.test(change.path);
  return (versionsOf(change).some(isHarness) && !isNewHelper) || withBaseRunnerSettings(change).length > 0;
}
