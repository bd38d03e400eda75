import { unquote } from "../../ecosystems/shell.ts";
import { remember } from "../../remember.ts";
import type { TreeView } from "../../tree-view.ts";
import { scriptOf } from "../actions.ts";
import { type Call, callsOf } from "../calls.ts";
import { type CiJob, type CiStep, jobsOf, runsForPatches } from "../workflows.ts";

export type Variables = Record<string, string>;

/** Stands for the checkout's path, as a word that no shell would expand. */
export const WORKSPACE = "/@workspace";

export interface StepCall extends Call {
  step: CiStep;
}

/** A job with only the steps that its row takes, and the plain commands that those come to. */
export interface LinuxJob extends CiJob {
  calls: StepCall[];
}

const read = new WeakMap<TreeView, Promise<LinuxJob[]>>();

export function linuxJobsOf(tree: TreeView): Promise<LinuxJob[]> {
  return remember(read, tree, () => readJobs(tree));
}

async function readJobs(tree: TreeView): Promise<LinuxJob[]> {
  const known = new Map<string, Promise<Call[]>>();
  const jobs = (await jobsOf(tree)).filter(({ runsOn }) => !runsOn.some((label) => /windows|macos/i.test(label)));
  // A `.lock.yml` is the compiled workflow of an agent, which may run the tests for its own ends.
  const own = jobs.filter(({ workflow }) => !workflow.endsWith(".lock.yml"));
  return Promise.all(own.map((job) => withCalls(tree, job, known)));
}

/** Each service answers on its usual port, and the checkout has one name. */
const placed = (text: string): string =>
  text
    .replace(/\$\{\{\s*github\.workspace\s*\}\}|\$GITHUB_WORKSPACE\b|\$\{GITHUB_WORKSPACE\}/g, WORKSPACE)
    .replace(/\$\{\{\s*job\.services\.[\w-]+\.ports(?:\['?|\.)(\d+)(?:'?\])?\s*\}\}/g, "$1");

async function withCalls(tree: TreeView, job: CiJob, known: Map<string, Promise<Call[]>>): Promise<LinuxJob> {
  const steps = job.steps.filter((step) => runsForPatches(step) && !step.isSkipped);
  const calls: StepCall[] = [];
  const handedOn: Variables = {};
  for (const step of steps) {
    const { script, folder } = scriptOf(step);
    const own = Object.entries(step.env).filter(([name, value]) => job.env[name] !== value);
    const all = Object.entries({ ...job.env, ...handedOn, ...Object.fromEntries(own) });
    const env = Object.fromEntries(all.map(([name, value]) => [name, placed(value)]));
    const task = { script: placed(script), folder, stopsAtError: true };
    // A broken manifest is for its own project to report.
    const expand = () => callsOf(tree, task, env).catch(() => []);
    for (const call of script ? await remember(known, JSON.stringify([task, env]), expand) : []) {
      Object.assign(handedOn, writtenToEnv(call));
      calls.push({ ...call, step });
    }
  }
  return { ...job, steps, calls };
}

/** What `echo NAME=value >> $GITHUB_ENV` gives the later steps. */
function writtenToEnv({ words: [program, ...args], source }: Call): Variables {
  const isForEnv = source?.redirects.some(({ target }) => target.variables.includes("GITHUB_ENV"));
  if (program !== "echo" || !isForEnv || source?.within.some((each) => each !== "group")) return {};
  const [, name, value = ""] = /^(\w+)=(.*)$/.exec(args.map(unquote).join(" ")) ?? [];
  return name ? { [name]: value } : {};
}
