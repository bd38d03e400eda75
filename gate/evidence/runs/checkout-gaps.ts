import type { Hit } from "../../rule.ts";
import type { Evidence } from "../../schema/evidence.ts";
import { firstRun } from "../../schema/runs.ts";
import { listed } from "./wording.ts";

/** What a clone would have, and the runs lacked. */
export function* missingContent({ suites }: Evidence): Iterable<Hit> {
  const missing = suites.find((suite) => suite.missing)?.missing ?? [];
  for (const [error, alike] of Map.groupBy(missing, ({ error }) => error)) {
    const paths = listed(alike.map(({ path }) => path));
    yield { message: `The tests ran without ${paths}, so some may be missing. ${error}`, settle: alike[0]?.remedy };
  }
}

export function* untestedMerge({ merge, suites }: Evidence): Iterable<Hit> {
  const wholeRuns = suites.flatMap((suite) => [firstRun(suite, "tip"), firstRun(suite, "merge")]);
  const trouble = merge?.trouble ?? wholeRuns.find((run) => run?.trouble)?.trouble;
  if (trouble)
    yield { message: `The merge with the target branch could not be tested: ${trouble.error}`, settle: trouble.remedy };
}
