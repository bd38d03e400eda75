import * as z from "zod";
import { DEFAULTS } from "./policy-defaults.ts";

const globs = z.array(z.string().min(1));

const RuleSettings = z
  .record(z.string(), z.enum(["off", "note", "escalate"]))
  .describe("The effect of each named rule. Rules that enforce the constitution cannot be set.");

export const TestSettings = z.strictObject({
  directory: z.string().optional().describe("Where `setup` and `command` run, from the repository's root."),
  setup: z.string().optional().describe("A shell command that installs dependencies. It can reach package registries."),
  command: z.string().optional().describe("A shell command that runs the tests. It has no network."),
  report: z.string().optional().describe("A glob of the JUnit or TAP files that `command` writes."),
  timeout: z.number().positive().optional().describe("Minutes allowed for one install or test run."),
});
export type TestSettings = z.infer<typeof TestSettings>;

const Tests = z.union([z.literal("none"), TestSettings]).describe("How to run the tests, or `none`.");

export const Policy = z.strictObject({
  rules: RuleSettings.default({}),
  tests: Tests.optional(),
  paths: z
    .array(
      z.strictObject({
        match: z.union([z.string().min(1), globs]).describe("The globs that this entry applies to."),
        rules: RuleSettings.optional(),
        tests: Tests.optional(),
      }),
    )
    .default([])
    .describe("Settings for parts of the repository. The last entry that matches wins."),
  pull_requests: z
    .enum(["agents", "all", "none"])
    .default(DEFAULTS.pull_requests)
    .describe("Whose pull requests are gated."),
  agents: z.array(z.string()).default([]).describe("Logins of agents whose issues start a task."),
  outsider_issues: z
    .enum(["approve", "publish"])
    .default(DEFAULTS.outsider_issues)
    .describe("Whether a passing draft for an outsider's issue waits for approval."),
  self_approval: z
    .boolean()
    .default(DEFAULTS.self_approval)
    .describe("Lets a pull request's author approve its holds."),
  paused: z.boolean().default(DEFAULTS.paused).describe("The stop switch: no task starts or goes on while it is true."),
  budget: z
    .strictObject({
      minutes: z
        .number()
        .positive()
        .default(DEFAULTS.budget.minutes)
        .describe("Minutes of installs and test runs for one draft."),
      steps: z.int().positive().default(DEFAULTS.budget.steps).describe("Model calls for one draft."),
      tokens: z.int().positive().default(DEFAULTS.budget.tokens).describe("Model tokens for one task."),
      tasks_per_day: z
        .int()
        .positive()
        .default(DEFAULTS.budget.tasks_per_day)
        .describe("Drafting tasks that a repository starts in a UTC day."),
    })
    .prefault({})
    .describe("Limits on spending."),
});
export type Policy = z.infer<typeof Policy>;
