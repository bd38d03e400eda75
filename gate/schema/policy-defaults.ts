import type { Policy } from "./policy.ts";

export const POLICY_PATH = ".github/assay.yml";

/** The settings of a repository with no policy, which a scan can have without building the schema. */
export const DEFAULTS = {
  pull_requests: "agents",
  outsider_issues: "approve",
  self_approval: false,
  paused: false,
  budget: { minutes: 20, steps: 60, tokens: 3_000_000, tasks_per_day: 50 },
} as const;

export const defaultPolicy = (): Policy => ({ ...structuredClone(DEFAULTS), rules: {}, paths: [], agents: [] });
