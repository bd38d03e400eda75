import { posix } from "node:path";
import { roleOf } from "../facts/roles.ts";
import type { Side } from "../facts/sides.ts";
import { isNamedByTest } from "../facts/test-inputs.ts";
import type { Submission } from "../schema/submission.ts";

/**
 * Whether a file is a test's input, and so may hold samples of what `topic` names. An author chooses a new file's
 * folder, so it takes a test that names the file, or a place for such samples that the base already had.
 */
export function holdsSamples({ file, old }: Side, submission: Submission | undefined, topic: RegExp): boolean {
  if (!submission || roleOf(file) !== "fixture") return false;
  if (isNamedByTest(submission, file.path) || topic.test(old?.path ?? "")) return true;
  const folder = `${posix.dirname(file.path)}/`;
  return topic.test(folder) && submission.paths.some((path) => path.startsWith(folder));
}
