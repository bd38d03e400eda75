import { posix } from "node:path";
import { derived } from "../derived.ts";
import { TOOLS } from "../facts/checks/tools.ts";
import { isHarness, mayHoldRunnerSettings, roleOf } from "../facts/roles.ts";
import type { SharedManifest } from "../languages/parts/runner-settings.ts";
import { versionsOf } from "../patch/files.ts";
import { addedLines, removedLines } from "../patch/lines.ts";
import type { Change } from "../schema/patch.ts";
import { type Table, tableOf } from "../syntax/documents.ts";

/** `into`, with the value at one key as `from` has it or lacks it. */
function copied(from: Table, into: Table, [key = "", ...rest]: string[]): Table {
  const value = rest.length > 0 ? copied(tableOf(from[key]), tableOf(into[key]), rest) : from[key];
  const isNothing =
    value === undefined || (rest.length > 0 && !(key in into) && Object.keys(tableOf(value)).length === 0);
  return isNothing
    ? Object.fromEntries(Object.entries(into).filter(([name]) => name !== key))
    : { ...into, [key]: value };
}

function merged(manifest: SharedManifest, baseText: string, headText: string): string | undefined {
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
  const manifest = TOOLS.map((tools) => tools.sharedManifest).find(
    (each) => each?.name === posix.basename(change.path),
  );
  const touchesRunner = [...addedLines(change), ...removedLines(change)].some(({ text }) =>
    TOOLS.some(({ runnerLine }) => runnerLine?.test(text)),
  );
  const text = manifest ? merged(manifest, before, after) : touchesRunner && before;
  return text ? [[change.path, text]] : [];
});

/** A new helper does nothing until a test imports it. A runner loads its settings and set-up files unasked. */
export function changesHarness(change: Change): boolean {
  const isNewHelper =
    !change.base &&
    roleOf(change) === "test-support" &&
    !TOOLS.some(({ loadedUnasked }) => loadedUnasked?.test(change.path));
  return (versionsOf(change).some(isHarness) && !isNewHelper) || withBaseRunnerSettings(change).length > 0;
}
