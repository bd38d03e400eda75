import { existsSync, mkdirSync, mkdtempSync, symlinkSync, writeFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import * as z from "zod";
import { roleOf } from "../../gate/facts/roles.ts";
import { blocks } from "../../gate/schema/finding.ts";
import { ASSAY, Checked } from "../assay.ts";
import { type Measured, measure } from "../tools/measure.ts";
import { peerPrograms } from "../tools/peers.ts";
import { gitIn } from "../tools/repository.ts";
import { RUNNERS, type RunnerName } from "./corpus.ts";

/** One patch, in a checkout of its head. */
export interface Work {
  repo: string;
  base: string;
  runner: RunnerName;
  description: string;
  task?: string;
  /** Lasts from one patch to the next, for caches. */
  scratch: string;
}

export interface Judged {
  seconds: number;
  /** Why the patch is held; empty when it passes. */
  holds: string[];
}

export interface Contender {
  name: string;
  runners: readonly RunnerName[];
  judge(work: Work): Promise<Judged>;
}

const programs = await peerPrograms();

/** The peers run the tests with what the checkout has installed. `src` serves a worktree of that layout. */
export function checkoutEnvironment({ repo, scratch }: Work): NodeJS.ProcessEnv {
  const PATH = [join(repo, ".venv", "bin"), programs, process.env.PATH].join(delimiter);
  return { PATH, PYTHONPATH: "src", HOME: scratch, CI: "true", PIP_NO_INDEX: "1", npm_config_offline: "true" };
}

function saved({ scratch }: Work, name: string, text: string): string {
  writeFileSync(join(scratch, name), text);
  return join(scratch, name);
}

function answerOf<Shape>(shape: z.ZodType<Shape>, { stdout, stderr }: Measured): Shape {
  if (!stdout.startsWith("{")) throw new Error(`No verdict: ${stdout}${stderr}`);
  return shape.parse(JSON.parse(stdout));
}

export const assay: Contender = {
  name: "Assay",
  runners: RUNNERS,
  async judge(work) {
    // A trail of its own, so that no patch is held for resembling an earlier one.
    const data = mkdtempSync(join(work.scratch, "data-"));
    mkdirSync(join(work.scratch, "cache"), { recursive: true });
    symlinkSync(join(work.scratch, "cache"), join(data, "cache"));
    const texts = ["--description", saved(work, "description.md", work.description)];
    if (work.task) texts.push("--task", saved(work, "task.md", work.task));
    // The first check installs, perhaps from a mirror that needs them.
    const isFirst = !existsSync(join(work.scratch, "cache", "dependencies"));
    const env = isFirst ? { NODE_EXTRA_CA_CERTS: process.env.NODE_EXTRA_CA_CERTS } : {};
    const patch = ["--repo", work.repo, "--base", work.base, "--head", "HEAD"];
    const run = await measure([ASSAY, "check", ...patch, ...texts, "--data", data, "--json"], { env });
    const holds = answerOf(Checked, run).findings.filter(blocks);
    return { ...run, holds: holds.map(({ rule }) => rule) };
  },
};

const Witnessed = z.object({ verdict: z.string() });

const prWitness = (...flags: string[]): Contender => ({
  name: ["pr-witness", ...flags].join(" "),
  runners: RUNNERS,
  async judge(work) {
    const patch = ["--repo", work.repo, "--base", work.base, "--pr-body", saved(work, "body.md", work.description)];
    const settings = ["--runner", work.runner, "--format", "json", "--mode", "strict", ...flags];
    const run = await measure([join(programs, "pr-witness"), ...patch, ...settings], {
      env: checkoutEnvironment(work),
    });
    const { verdict } = answerOf(Witnessed, run);
    return { ...run, holds: run.exitCode === 0 ? [] : [verdict] };
  },
});

const Receipt = z.object({ verdict: z.string(), head_execution: z.object({ outcome: z.string() }) });

/** It judges one test file a call: each changed one, or else all. A fix needs a proof, and any patch a green head. */
export const jittest: Contender = {
  name: "jittest",
  runners: ["pytest"],
  async judge(work) {
    const { repo, base, description } = work;
    const testsIn = async (...args: string[]) =>
      (await gitIn(repo, ...args)).split("\n").filter((path) => roleOf({ path }) === "test");
    const changed = await testsIn("diff", "--name-only", "--diff-filter=d", base, "HEAD");
    const judged: Judged = { seconds: 0, holds: [] };
    let proved = false;
    for (const test of changed.length > 0 ? changed : await testsIn("ls-files")) {
      const patch = ["--repo", repo, "--base", base, "--head", "HEAD", "--test", test];
      const run = await measure([join(programs, "jittest"), "verify", ...patch, "--no-sandbox", "--json"], {
        cwd: work.scratch,
        env: checkoutEnvironment(work),
      });
      const { verdict, head_execution } = answerOf(Receipt, run);
      judged.seconds += run.seconds;
      proved ||= verdict === "reproduction_catch";
      if (head_execution.outcome !== "PASS") judged.holds.push(verdict);
    }
    if (description.startsWith("Fix") && !proved) judged.holds.push("no proof");
    return judged;
  },
};

export const CONTENDERS = [assay, prWitness(), prWitness("--changed-only"), jittest];
