import { derived } from "../derived.ts";
import type { Change, FileVersion } from "../schema/patch.ts";
import type { Submission } from "../schema/submission.ts";

const changedTexts = derived(({ changes }: Submission) => {
  const texts = { base: new Map<string, string | null>(), head: new Map<string, string | null>() };
  for (const { base, head } of changes) {
    if (base) texts.head.set(base.path, null);
    if (head) texts.base.set(head.path, null);
  }
  for (const { base, head } of changes) {
    if (base) texts.base.set(base.path, base.text);
    if (head) texts.head.set(head.path, head.text);
  }
  return texts;
});

/** A file's text on one side: null where it has none, undefined where it is unchanged and no rule wanted it. */
export function textAt(submission: Submission, side: "base" | "head", path: string): string | null | undefined {
  const changed = changedTexts(submission)[side];
  if (changed.has(path)) return changed.get(path);
  return Object.hasOwn(submission.lookups.files, path) ? submission.lookups.files[path] : undefined;
}

/** The sides that a change has, the head first. */
export const versionsOf = ({ base, head }: Change): FileVersion[] => [head, base].filter((file) => file !== null);

const changedFiles = derived(
  ({ changes }: Submission) =>
    new Map(
      changes
        .flatMap(versionsOf)
        .reverse()
        .map((file) => [file.path, file]),
    ),
);

/** All that the submission knows of the file at a path. */
export const fileAt = (submission: Submission, path: string): FileVersion | { path: string } =>
  changedFiles(submission).get(path) ?? { path };
