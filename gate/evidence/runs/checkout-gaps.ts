import type { Hit } from "../../rule.ts";
import type { Evidence } from "../../schema/evidence.ts";
import { listed } from "./wording.ts";

/** What a clone would have, and the runs lacked. */
export function* missingContent({ suites }: Evidence): Iterable<Hit> {
  const missing = suites.find((suite) => suite.missing)?.missing ?? [];
  for (const [error, alike] of Map.groupBy(missing, ({ error }) => error)) {
    const paths = listed(alike.map(({ path }) => path));
    yield { message: `The tests ran without ${paths}, so some may be missing. ${error}`, settle: alike[0]?.remedy };
  }
}

export function* untestedMerge({ merge }: Evidence): Iterable<Hit> {
  const inSuites = merge?.suites.flatMap(({ trouble, merged, tip }) => [trouble, merged[0]?.trouble, tip[0]?.trouble]);
  const trouble = merge?.trouble ?? inSuites?.find(Boolean);
  if (trouble)
    yield { message: `The merge with the target branch could not be tested: ${trouble.error}`, settle: trouble.remedy };
}
