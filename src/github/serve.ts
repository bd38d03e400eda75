import type { Logger } from "pino";
import { Probot, Server } from "probot";
import * as z from "zod";
import { InputError, messageOf } from "../../gate/schema/errors.ts";
import { assemble } from "../assemble.ts";
import { openQueue } from "../queue/open.ts";
import type { QueueOptions } from "../queue/queue.ts";
import type { Supervisor } from "../supervisor/supervisor.ts";
import { Access } from "./access.ts";
import { Delivery } from "./deliveries.ts";
import { GitHubDoor } from "./door.ts";
import { handleDelivery } from "./handlers.ts";
import { openLog } from "./log.ts";
import { Runner } from "./runner.ts";
import { readSettings, type Settings } from "./settings.ts";
import { storeDeliveries } from "./webhooks.ts";

const DELIVERIES_AT_ONCE = 8;
const STOP_SIGNALS = ["SIGTERM", "SIGINT"] as const;

export interface RunningApp {
  webhookUrl: string;
  supervisor: Supervisor;
  /** No delivery or task is waiting or being worked on. */
  isIdle(): Promise<boolean>;
  /** Stops taking deliveries and cuts running steps short. The next start resumes them. */
  close(): Promise<void>;
}

/** Starts the App, and resolves once it listens. It runs until `close`, SIGTERM or SIGINT. */
export async function serve(options: { dataDirectory: string; env: NodeJS.ProcessEnv }): Promise<RunningApp> {
  const { dataDirectory, env } = options;
  const settings = readSettings(env);
  const log = await openLog(settings.log);
  await using starting = new AsyncDisposableStack();

  const access = new Access(settings.credentials);
  const door = new GitHubDoor(access, dataDirectory);
  const { supervisor } = starting.adopt(await assemble({ dataDirectory, env, door }), closeIt);

  // Two queues, so that a command never waits behind a test run.
  const queue = <Payload>(name: string, schema: z.ZodType<Payload>, concurrency: number) =>
    starting.adopt(openQueue(dataDirectory, { name, schema, concurrency, onError: logFailures(log) }), closeIt);
  const wakeUps = queue("wake-ups", z.string(), settings.concurrency);
  const deliveries = queue("deliveries", Delivery, DELIVERIES_AT_ONCE);
  const runner = new Runner(supervisor, wakeUps);

  const server = createServer(settings, log);
  await server.load((probot) => storeDeliveries(probot, deliveries));
  await server.start().catch((error) => {
    throw new InputError(`could not listen: ${messageOf(error)}`);
  });
  starting.defer(() => server.stop());

  await runner.resume();
  runner.start();
  deliveries.work((delivery) => handleDelivery({ access, supervisor, runner }, delivery));

  const running = starting.move();
  const close = () => running.disposeAsync();
  for (const signal of STOP_SIGNALS) {
    process.once(signal, close);
    running.defer(() => void process.off(signal, close));
  }
  return {
    webhookUrl: `http://${server.host}:${server.port}${settings.listen.webhookPath}`,
    supervisor,
    isIdle: async () => (await deliveries.pending()) === 0 && (await wakeUps.pending()) === 0,
    close,
  };
}

const closeIt = async (resource: { close(): unknown }): Promise<void> => void (await resource.close());

function createServer({ credentials, secret, listen }: Settings, log: Logger): Server {
  return new Server({ ...listen, log, enableStaticFiles: false, Probot: Probot.defaults({ ...credentials, secret }) });
}

function logFailures(log: Logger): QueueOptions<unknown>["onError"] {
  return (error, job) => {
    if (job.retryInMs === null) log.error({ job: job.key, err: error }, "A job failed");
    else log.warn({ job: job.key, retryInMs: job.retryInMs }, `Waiting out an outage: ${messageOf(error)}`);
  };
}
