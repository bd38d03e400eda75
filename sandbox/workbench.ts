import { lstat, mkdtemp, rename } from "node:fs/promises";
import { dirname, join } from "node:path";
import pLimit from "p-limit";
import type { Trouble } from "../gate/schema/evidence.ts";
import { Installer } from "./dependencies/installer.ts";
import type { Toolchain } from "./ecosystems/ecosystem.ts";
import { ECOSYSTEMS } from "./ecosystems/ecosystems.ts";
import { quote } from "./ecosystems/shell.ts";
import { isPlainFolder, readWithin, writeWithin } from "./isolation/confined.ts";
import { Workspace } from "./isolation/workspace.ts";
import { type Job, timeLimit } from "./job.ts";
import { type Project, toolchainsAt } from "./runs/project.ts";
import { Projects } from "./runs/projects.ts";
import { troubleOf } from "./trouble.ts";

const COMMAND_MINUTES = 5;

/** The worker's copy of a tree, with the base's dependencies and no network. Files persist between commands. */
export interface Workbench {
  testCommand: string | null;
  /** Why the dependencies are missing, if they are. */
  setupTrouble?: Trouble | null;
  shell(
    command: string,
    options?: { signal?: AbortSignal },
  ): Promise<{ exitCode: number | null; output: string; trouble: Trouble | null }>;
  /** Null when there is no such file. Like `writeFile`, throws `InputError` for a path that leaves the tree. */
  readFile(path: string): Promise<string | null>;
  writeFile(path: string, text: string): Promise<void>;
  listFiles(): Promise<string[]>;
  captureTree(): Promise<string>;
  close(): Promise<void>;
}

/** Closing the workbench ends the job. */
export async function openWorkbench(job: Job, startTree: string): Promise<Workbench> {
  const { jail, repository } = job;
  const workspace = await Workspace.create(job.scratch);
  const { tree } = workspace.places;
  const [project] = await Promise.all([mainProject(job), job.clones.checkout(startTree, workspace)]);
  const toolchains = await toolchainsFor(job, project);
  const start = await repository.inventory(tree, startTree);
  let installed: string[] = [];
  let setupTrouble: Trouble | null = null;
  try {
    if (project) installed = await new Installer(job, project).furnish(workspace, job.base.tree);
  } catch (error) {
    job.signal?.throwIfAborted();
    setupTrouble = troubleOf(error);
  }

  // One thing at a time, so that no command can swap a path for a link between its check and its use.
  const inOrder = pLimit(1);
  const closing = new AbortController();
  const time = timeLimit("The command", project?.timeout ?? COMMAND_MINUTES, "tests.timeout");
  const captureTree = () =>
    inOrder(() => without(installed, workspace, () => repository.captureTree(tree, startTree, start)));
  return {
    testCommand: project && commandFromRoot(project),
    setupTrouble,
    shell: (script, options) =>
      inOrder(async () => {
        const signal = AbortSignal.any([closing.signal, job.signal, options?.signal].filter((each) => !!each));
        const { exitCode, output, trouble } = await jail.run(workspace, {
          env: project?.surroundings.env,
          services: project?.surroundings.services,
          script,
          directory: ".",
          toolchains,
          time,
          signal,
        });
        return { exitCode, output, trouble };
      }),
    readFile: (path) => inOrder(() => readWithin(tree, path)),
    writeFile: (path, text) => inOrder(() => writeWithin(tree, path, text)),
    listFiles: async () => (await repository.listFiles(await captureTree())).map(({ path }) => path),
    captureTree,
    async close() {
      closing.abort();
      await inOrder(() => job[Symbol.asyncDispose]());
    },
  };
}

/** The project's own, then those of the other languages, at the versions that the repository's root asks for. */
async function toolchainsFor(job: Job, project: Project | null): Promise<Toolchain[]> {
  const own = project?.toolchains ?? [];
  const others = ECOSYSTEMS.filter(({ runtime }) => !own.some((each) => each.runtime === runtime.name));
  const { policy, runtimes } = job;
  const settings = typeof policy.tests === "object" ? policy.tests : {};
  const site = { base: await job.view(job.base.tree), root: ".", settings, runtimes, reach: undefined };
  return [...own, ...(await toolchainsAt(site, others))];
}

/** The project that answers for the file nearest the root. */
async function mainProject(job: Job): Promise<Project | null> {
  const base = await job.view(job.base.tree);
  const projects = new Projects(base, job.policy, job.runtimes);
  const depthOf = (path: string): number => path.split("/").length;
  for (const path of [...base.files.keys()].sort((a, b) => depthOf(a) - depthOf(b))) {
    const project = (await projects.of(path)).find((each) => "runner" in each);
    if (project) return project;
  }
  return null;
}

function commandFromRoot({ root, runner, surroundings: { before } }: Project): string {
  const command = before ? `${before}\n${runner.usualCommand}` : runner.usualCommand;
  return root === "." ? command : `cd ${quote(root)} && ${command}`;
}

/** Sets installed files aside, since a repository may not ignore them and they are no part of the draft. */
async function without<Result>(paths: string[], workspace: Workspace, work: () => Promise<Result>): Promise<Result> {
  const aside = await mkdtemp(join(workspace.folder, "aside-"));
  const moves: [string, string][] = [];
  try {
    for (const [index, path] of paths.entries()) {
      const from = join(workspace.places.tree, path);
      if (!(await isPlainFolder(dirname(from))) || !(await lstat(from).catch(() => null))) continue;
      await rename(from, join(aside, String(index)));
      moves.push([join(aside, String(index)), from]);
    }
    return await work();
  } finally {
    for (const [from, to] of moves) await rename(from, to);
  }
}
