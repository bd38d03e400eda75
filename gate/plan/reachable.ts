import { posix } from "node:path";
import { belongsToTests, isManifest, isProse, liesAmongSamples, roleOf } from "../facts/roles.ts";
import { languageFor } from "../languages/index.ts";
import { versionsOf } from "../patch/files.ts";
import type { Change } from "../schema/patch.ts";
import type { Reach } from "../schema/reach.ts";
import type { Submission } from "../schema/submission.ts";
import { actsOnOtherTests, changedTestFiles } from "./mixes.ts";
import { changesHarness } from "./runner-settings.ts";

/** Whether imports tell which tests a change bears on. A manifest, a setting or data may bear on any. */
function isTraceable(submission: Submission, change: Change): boolean {
  const { base, head } = change;
  const versions = versionsOf(change);
  if (versions.some(({ path }) => isManifest(path)) || changesHarness(change) || actsOnOtherTests(change)) return false;
  if (versions.every((file) => isProse(file) && !file.readBy)) return true;
  if (versions.every((file) => roleOf(file) === "test" && file.readBy !== "product")) return true;
  // A new helper or record is for the tests that come with it.
  if (belongsToTests(change)) return !base && changedTestFiles(submission).length > 0;
  // What still imports a moved file by its old path is not traced.
  const isMoved = !!base && !!head && base.path !== head.path;
  return !isMoved && versions.every((file) => roleOf(file) === "source" && !!languageFor(file.path));
}

/** Tests that are compiled together share their helpers. */
function builtWith({ paths }: Submission, tests: string[]): string[] {
  const folders = new Set(tests.filter((path) => languageFor(path)?.testRuns?.buildsByFolder).map(posix.dirname));
  return paths.filter((path) => folders.has(posix.dirname(path)) && roleOf({ path }) === "test");
}

/** Every test file, on either side, that the patch can reach. Null where that cannot be worked out. */
export function reachableTests(submission: Submission, reach: Reach[]): string[] | null {
  const { changes } = submission;
  if (!changes.every((change) => isTraceable(submission, change))) return null;
  if (reach.some(({ loadedBy }) => loadedBy.length === 0)) return null;
  const tests = changes.flatMap(versionsOf).filter((file) => roleOf(file) === "test");
  const files = [
    ...changedTestFiles(submission),
    ...tests.map(({ path }) => path),
    ...reach.flatMap(({ loadedBy }) => loadedBy.filter((path) => !liesAmongSamples(path))),
  ];
  return files.length > 0 ? [...new Set([...files, ...builtWith(submission, files)])] : null;
}
