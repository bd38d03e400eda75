import { readFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { PullRequestActs } from "../../demo/github/pull-requests.ts";
import { GitHubStandIn } from "../../demo/github/stand-in.ts";
import { SAMPLE_FILES } from "../../demo/sample.ts";
import { OWN_ROOT } from "../../sandbox/own-files.ts";
import { subjectOf } from "../../src/github/pulls/check-runs.ts";
import { startServer } from "../../test/support/server-process.ts";
import { drained } from "../load/metrics.ts";
import { FIX, FIXED_FILES, type Files } from "./generated.ts";
import type { Sample } from "./ladder.ts";
import { copyTask } from "./seed-trail.ts";

const AGENT = "devin-ai-integration[bot]";
const PATIENCE_MS = 120_000;

/** Resident memory, now or at its peak. */
export function megabytesOf(pid: number | undefined, field: "VmRSS" | "VmHWM"): number {
  const status = readFileSync(`/proc/${pid}/status`, "utf8");
  return Math.round(Number(new RegExp(`${field}:\\s+(\\d+)`).exec(status)?.[1]) / 1024);
}

/** The GitHub stand-in with the demo's sample project, and the bundled server with its pages on. */
export async function startHouse(folder: string, files: Files = {}) {
  const github = await GitHubStandIn.start(join(folder, "github.git"), { ...SAMPLE_FILES, ...files });
  const acts = new PullRequestActs(github);
  const data = join(folder, "data");
  const signIn = { GITHUB_CLIENT_ID: "bench", GITHUB_CLIENT_SECRET: "bench", ASSAY_PUBLIC_URL: "http://127.0.0.1" };

  async function start() {
    const server = await startServer(join(OWN_ROOT, "dist/assay.js"), data, { ...github.env, ...signIn });
    github.webhooks.url = `${server.origin}/api/github/webhooks`;
    return { ...server, [Symbol.asyncDispose]: async () => void (await server.stop("SIGTERM")) };
  }

  /** Opens an agent's pull request for each patch at once, and times them until the last check run has succeeded. */
  async function timeVerdicts(server: { pid: number | undefined }, patches: Files[]): Promise<Sample> {
    const heads = patches.map((patch, n) => acts.commit(patch, `${FIX.submit.title}, ${github.requests.length + n}`));
    const started = performance.now();
    await Promise.all(heads.map((sha) => acts.open(AGENT, { title: FIX.submit.title, body: "", head: sha, sha })));
    const ended = () => github.project.checkRuns.filter((run) => run.conclusion && heads.includes(run.head_sha));
    while (ended().length < heads.length) {
      if (performance.now() - started > PATIENCE_MS) throw new Error("no verdict came");
      await setTimeout(5);
    }
    const held = ended().find(({ conclusion }) => conclusion !== "success");
    if (held) throw new Error(held.output.summary);
    return { seconds: (performance.now() - started) / 1000, peakMegabytes: megabytesOf(server.pid, "VmHWM") };
  }

  /** Gates the demo's fix, and fills the trail with copies of that task. */
  async function seed(tasks: number): Promise<void> {
    const server = await start();
    await timeVerdicts(server, [FIXED_FILES])
      .then(() => drained(server.origin))
      .finally(() => server.stop("SIGTERM"));
    await copyTask(data, subjectOf(github.project.checkRuns[0]?.external_id)?.task ?? "", tasks - 1);
  }

  return { start, timeVerdicts, seed, [Symbol.asyncDispose]: () => github.close() };
}
