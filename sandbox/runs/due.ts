import type { Job } from "../job.ts";
import { type Found, Projects } from "./projects.ts";
import { usersOf } from "./users.ts";

/**
 * Why a project runs. `own`: it is the nearest above a changed path. `user`: it reaches one by a path.
 * `possible`: it lies around one, among samples, or has its name in a string.
 */
export type Reason = "own" | "user" | "possible";

export interface Due {
  found: Found;
  reason: Reason;
  /** Whether it would run or test this path. */
  covers(path: string): boolean;
}

export interface Survey {
  /** Nearest first. */
  due: Due[];
  exempt: string[];
}

export const rootsOf = (due: Due[]): string[] => due.flatMap(({ found }) => ("runner" in found ? found.root : []));

/** Every project whose tests may depend on a `changed` path of `tree`. `named` are the other paths that runs will name. */
export async function survey(job: Job, tree: string, changed: string[], named: string[] = []): Promise<Survey> {
  const base = await job.view(job.base.tree);
  const { policy, runtimes } = job;
  const plain = new Projects(base, policy, runtimes);
  const tested = [...new Set(changed)].filter((path) => !plain.isExempt(path));
  const all = [...new Set([...tested, ...named])];
  const users = await usersOf(job, tree, tested);
  const finder = new Projects(base, policy, runtimes, {
    tree: await job.view(tree),
    changed: all,
    users: [...users.keys()],
  });

  const projects = new Map<Found, { reason: Reason; paths: Set<string> }>();
  const add = async (paths: string[], reason: Reason, find: (path: string) => Promise<Found[]>): Promise<void> => {
    for (const found of (await Promise.all(paths.map(find))).flat())
      if (!projects.has(found)) projects.set(found, { reason, paths: new Set() });
  };
  const sure = [...users].flatMap(([file, isSure]) => (isSure ? file : []));
  await add(tested, "own", (path) => finder.of(path));
  await add(sure, "user", (path) => finder.of(path));
  await add([...tested, ...users.keys()], "possible", (path) => finder.around(path));

  // A folder whose tests all belong to inner projects, or are exempt, has none to add.
  const nearest = await Promise.all(tested.map((path) => finder.of(path)));
  for (const found of projects.keys()) {
    const answersAlone = nearest.some(([only, ...others]) => only === found && others.length === 0);
    const files = !answersAlone && "runner" in found ? found.runner.testFiles : undefined;
    const owners = files && (await Promise.all(files.map((file) => finder.of(file))));
    if (owners && (owners.length > 0 || !nearest.flat().includes(found)) && !owners.flat().includes(found))
      projects.delete(found);
  }

  for (const path of all) {
    const speaksIt = (found: Found): boolean => "runner" in found && found.ecosystems.some((each) => each.owns(path));
    for (const found of [...(await finder.of(path)), ...(await finder.around(path)).filter(speaksIt)])
      if (!("runner" in found && found.runner.leavesUntested?.(path))) projects.get(found)?.paths.add(path);
  }
  const due = [...projects].map(([found, { reason, paths }]) => ({
    found,
    reason,
    covers: (path: string) => paths.has(path),
  }));
  return { due, exempt: changed.filter((path) => plain.isExempt(path)) };
}
