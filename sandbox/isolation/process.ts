import { spawn } from "node:child_process";
import { once } from "node:events";
import type { Duplex, Readable, Writable } from "node:stream";
import { stripVTControlCharacters } from "node:util";
import type { Trouble } from "../../gate/schema/evidence.ts";
import { type Limits, MEGABYTE } from "../limits.ts";
import { endStrays, kill as killProcess } from "./strays.ts";
import { meterFor, watch } from "./watchdog.ts";

const PIPE_GRACE_MS = 2000;
const LONGEST_TIMER_MS = 2 ** 31 - 1;
/** Its input closes however Assay ends, SIGKILL included, and a watcher then kills the process group. */
const ENDS_WITH_PARENT =
  'exec 9<&0 </dev/null; ( (read -r _ <&9; kill -9 0) >/dev/null 2>&1 3>&- & ); exec "$0" "$@" 9<&-';

export interface TimeLimit {
  milliseconds: number;
  trouble: Trouble;
  /** Further limits, which may become known while the command runs. */
  sooner?: Promise<TimeLimit | null>[];
}

/** What a program reads from its descriptor 3, and what it writes there. */
export interface Channel {
  input: Readable;
  output: Writable;
}

export interface Launch {
  channel?: Channel;
  program: string;
  args: string[];
  cwd: string;
  env: Record<string, string>;
  /** The folder whose size is capped. */
  folder: string;
  limits: Limits;
  time: TimeLimit;
  signal?: AbortSignal;
  /** No sandbox ends what it starts. */
  isUnconfined?: boolean;
}

export interface Finished {
  exitCode: number | null;
  stdout: string;
  /** Both streams, as they came, without colours. */
  output: string;
  /** The limit that stopped it. */
  trouble: Trouble | null;
}

/** Runs a program under the caps, and ends whatever it started. Throws only if it cannot start or is cancelled. */
export async function runCapped(launch: Launch): Promise<Finished> {
  const { program, args, cwd, env, folder, limits, time, signal, isUnconfined } = launch;
  signal?.throwIfAborted();
  const options = { cwd, env, detached: true };
  const outputs = ["pipe", "pipe", launch.channel ? "pipe" : "ignore"] as const;
  const child = isUnconfined
    ? spawn("/bin/sh", ["-c", ENDS_WITH_PARENT, program, ...args], { ...options, stdio: ["pipe", ...outputs] })
    : spawn(program, args, { ...options, stdio: ["ignore", ...outputs] });
  const { pid } = child;
  if (pid === undefined) throw (await once(child, "error"))[0];

  let trouble: Trouble | null = null;
  let exited = false;
  const kill = (): void => {
    if (!exited) killProcess(-pid);
  };
  const stop = (reason: Trouble): void => {
    trouble ??= reason;
    kill();
  };
  const meter = meterFor(limits, stop);

  const stdout: Buffer[] = [];
  const output: Buffer[] = [];
  let bytes = 0;
  const keepIn = (lists: Buffer[][]) => (chunk: Buffer) => {
    bytes += chunk.length;
    meter("ASSAY_SANDBOX_OUTPUT_MB", bytes / MEGABYTE);
    if (!trouble) for (const list of lists) list.push(chunk);
  };
  child.stdout?.on("data", keepIn([stdout, output]));
  child.stderr?.on("data", keepIn([output]));
  if (launch.channel) {
    // A program that ends closes its side, and its output says why.
    const socket = (child.stdio[3] as Duplex).on("error", () => {}).on("data", keepIn([]));
    launch.channel.input.pipe(socket).pipe(launch.channel.output);
  }

  const stopWatching = watch(pid, folder, meter);
  const stopClock = startClock(time, stop);
  let grace: NodeJS.Timeout | undefined;
  signal?.addEventListener("abort", kill);
  child.on("exit", () => {
    kill();
    exited = true;
    if (isUnconfined) endStrays(folder);
    stopClock();
    // Without a sandbox, a daemon that left the group could hold the pipes open for ever.
    grace = setTimeout(() => child.stdio.map((pipe) => pipe?.destroy()), PIPE_GRACE_MS);
  });
  await once(child, "close");
  clearTimeout(grace);
  stopWatching();
  signal?.removeEventListener("abort", kill);
  signal?.throwIfAborted();
  return { exitCode: child.exitCode, stdout: textOf(stdout), output: textOf(output), trouble };
}

/** Calls `stop` at the first limit that passes. Returns the way to stop counting. */
function startClock(time: TimeLimit, stop: (trouble: Trouble) => void): () => void {
  const started = Date.now();
  const timers: NodeJS.Timeout[] = [];
  let running = true;
  const arm = (limit: TimeLimit | null): void => {
    if (!limit || !running) return;
    const left = Math.max(0, started + limit.milliseconds - Date.now());
    timers.push(setTimeout(() => stop(limit.trouble), Math.min(left, LONGEST_TIMER_MS)));
  };
  arm(time);
  for (const limit of time.sooner ?? []) void limit.then(arm);
  return () => {
    running = false;
    timers.forEach(clearTimeout);
  };
}

const textOf = (chunks: Buffer[]): string => stripVTControlCharacters(Buffer.concat(chunks).toString());
