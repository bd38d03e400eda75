import { CODEOWNERS_PATHS } from "./owners.ts";
import type { Lookups, Wanted } from "./schema/lookups.ts";
import type { Submission } from "./schema/submission.ts";
import { ALL_RULES } from "./stages.ts";

/** What the rules need from the repository beyond the changed files. */
export function wantedBy(submission: Submission): Required<Wanted> {
  const asked: (Wanted | undefined)[] = [
    { files: CODEOWNERS_PATHS },
    ...ALL_RULES.map((rule) => rule.wants?.(submission)),
  ];
  const all = (kind: keyof Lookups) => [...new Set(asked.flatMap((wanted: Wanted = {}) => wanted[kind] ?? []))];
  const leadsOn = asked.some((wanted) => wanted?.leadsOn);
  return { files: all("files"), searches: all("searches"), blobs: all("blobs"), leadsOn };
}
