import { readdir, rm } from "node:fs/promises";
import { join, relative, resolve } from "node:path";
import { createInterface } from "node:readline";
import { PassThrough } from "node:stream";
import { setTimeout as sleep } from "node:timers/promises";
import type { TestResult, Trouble } from "../../gate/schema/evidence.ts";
import type { Channel, Finished } from "../isolation/process.ts";
import type { Workspace } from "../isolation/workspace.ts";
import { withUniqueIds } from "../reports/results.ts";
import { outputOf, removeOldReports } from "../runs/output.ts";
import type { Tester } from "../runs/tester.ts";
import type { TreeView } from "../tree-view.ts";
import { endOf } from "../trouble.ts";
import type { Copy, Dialogue } from "./driver.ts";

/** In `$ASSAY_OUT`: the folder through which the wraps are switched, and report. */
export const LINES_FOLDER = "lines";

const OUT_OF_TIME: Trouble = { kind: "timeout", error: "It ran out of time.", remedy: "" };

interface Setting {
  tester: Tester;
  workspace: Workspace;
  tree: TreeView;
  paths: string[];
  tests: TestResult[];
  timeLeft(): number;
}

type Shell = (
  script: string,
  milliseconds: number,
  more: { channel: Channel; signal: AbortSignal },
) => Promise<Finished>;

export function copyIn({ tester: { job, project }, workspace, tree, paths, tests, timeLeft }: Setting): Copy {
  const { root, toolchains, report } = project;
  const seen = job.jail.placesOf(workspace);
  const shell = (script: string, milliseconds = timeLeft(), more?: Parameters<Shell>[2]): Promise<Finished> => {
    const signal = AbortSignal.any([job.signal, more?.signal].filter((each) => !!each));
    const time = { milliseconds, trouble: OUT_OF_TIME };
    return job.jail.run(workspace, {
      ...project.surroundings,
      script,
      directory: root,
      toolchains,
      time,
      ...more,
      signal,
    });
  };
  return {
    tree,
    paths,
    tests,
    shell,
    start: (script) => dialogueWith(script, shell),
    pathOf: (printed) => relative(seen.tree, resolve(seen.tree, root, printed)),
    async invoke(invocation, milliseconds) {
      const { out } = workspace.places;
      for (const name of await readdir(out))
        if (name !== LINES_FOLDER) await rm(join(out, name), { recursive: true, force: true });
      if (report) await removeOldReports(workspace, join(root, report));
      const finished = await shell(invocation.command, milliseconds);
      if (finished.trouble) return null;
      return withUniqueIds(await invocation.read(outputOf(finished, workspace, seen, root)));
    },
  };
}

function dialogueWith(script: string, shell: Shell): Dialogue {
  const channel = { input: new PassThrough(), output: new PassThrough() };
  const answers = createInterface(channel.output)[Symbol.asyncIterator]();
  const ending = new AbortController();
  const ended = shell(script, Number.POSITIVE_INFINITY, { channel, signal: ending.signal }).then(
    ({ output, trouble }) => `${trouble?.error ?? "The runner ended."} ${endOf(output, 1000)}`,
    () => "The runner was stopped.",
  );
  const end = async (): Promise<void> => {
    ending.abort();
    await ended;
  };
  return {
    async ask(request, milliseconds) {
      channel.input.write(`${JSON.stringify(request)}\n`);
      const waiting = new AbortController();
      const overdue = sleep(milliseconds, null, { signal: waiting.signal }).catch(() => null);
      const answer = await Promise.race([answers.next(), ended, overdue]).finally(() => waiting.abort());
      if (answer === null) return end().then(() => null);
      if (typeof answer === "string" || answer.done) throw new Error(await ended);
      return JSON.parse(answer.value);
    },
    [Symbol.asyncDispose]: end,
  };
}
