import { once } from "node:events";
import { type AddressInfo, createServer } from "node:net";
import { setTimeout } from "node:timers/promises";
import { issueTaskId } from "../src/github/issue-tasks.ts";
import { serve } from "../src/serve.ts";
import type { TaskState } from "../src/supervisor/state.ts";
import type { GitHubStandIn } from "./github/stand-in.ts";
import { REPOSITORY_ID } from "./github/tokens.ts";

export interface InstalledApp {
  /** Resolves once the App has done all that it was asked. */
  settled(): Promise<void>;
  /** An issue's task, as its trail tells it. */
  task(issue: number, ordinal?: number): Promise<TaskState | null>;
  close(): Promise<void>;
}

/** Runs the real App on loopback, installed on the stand-in. */
export async function installApp(
  github: GitHubStandIn,
  dataDirectory: string,
  env: NodeJS.ProcessEnv,
): Promise<InstalledApp> {
  const listen = { HOST: "127.0.0.1", PORT: env.PORT ?? String(await freePort()) };
  const app = await serve({ dataDirectory, env: { ...env, ...github.env, ...listen } });
  github.webhooks.url = app.webhookUrl;
  return {
    async settled() {
      while (!(await app.isIdle())) await setTimeout(25);
    },
    task: (issue, ordinal) => app.supervisor.state(issueTaskId(REPOSITORY_ID, issue, ordinal)),
    close: app.close,
  };
}

/** Probot takes port 0 to mean its default. */
export async function freePort(): Promise<number> {
  const probe = createServer().listen(0, "127.0.0.1");
  await once(probe, "listening");
  const { port } = probe.address() as AddressInfo;
  await once(probe.close(), "close");
  return port;
}
