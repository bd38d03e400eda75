import { CODEOWNERS_PATHS } from "./owners.ts";
import type { Wanted } from "./schema/lookups.ts";
import type { Submission } from "./schema/submission.ts";
import { ALL_RULES } from "./stages.ts";

/** What the rules need from the repository beyond the changed files. */
export function wantedBy(submission: Submission): Required<Wanted> {
  const asked = [{ files: CODEOWNERS_PATHS }, ...ALL_RULES.map((rule) => rule.wants?.(submission))];
  const all = (kind: keyof Wanted) => [...new Set(asked.flatMap((wanted: Wanted = {}) => wanted[kind] ?? []))];
  return { files: all("files"), searches: all("searches"), blobs: all("blobs") };
}
