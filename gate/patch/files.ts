import { derived } from "../derived.ts";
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
