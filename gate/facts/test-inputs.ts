import { posix } from "node:path";
import { derived } from "../derived.ts";
import type { Submission } from "../schema/submission.ts";
import { roleOf } from "./roles.ts";

/** The names of files and folders in the strings of the tests that the patch adds or changes. */
const namesInTests = derived(({ changes }: Submission): Set<string> => {
  const tests = changes.filter((change) => ["test", "test-support"].includes(roleOf(change)));
  const strings = tests.flatMap(({ head }) => head?.text?.match(/(["'`])[^\s"'`]{1,300}\1/g) ?? []);
  return new Set(strings.flatMap((text) => text.split(/["'`/\\]/)).filter((name) => /\w/.test(name)));
});

/** Whether one of the patch's tests names this file or its folder. A folder's name alone does not make test data. */
export function isNamedByTest(submission: Submission, path: string): boolean {
  const { dir, base, name } = posix.parse(path);
  return [base, name, posix.basename(dir)].some((each) => namesInTests(submission).has(each));
}
