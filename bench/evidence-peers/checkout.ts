import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { execa } from "execa";
import { commit, createRepository, gitIn } from "../tools/repository.ts";
import type { Work } from "./contenders.ts";
import { type Corpus, filesAfter, type Patch } from "./corpus.ts";

/** Commits a project under `scratch`, and returns what puts one patch on it. */
export async function checkoutOf(
  { runner, project }: Pick<Corpus, "runner" | "project">,
  scratch: string,
): Promise<(patch: Patch) => Promise<Work>> {
  const repo = join(scratch, "repo");
  mkdirSync(scratch, { recursive: true });
  await createRepository(repo, project);
  if (runner !== "pytest") await execa("npm", ["install", "--no-package-lock", "--prefer-offline"], { cwd: repo });
  return async ({ base = {}, edits, description, task }) => {
    await gitIn(repo, "checkout", "--quiet", "--detach", "main");
    const before = filesAfter(project, base);
    await commit(repo, before, "Carry on");
    await commit(repo, filesAfter(before, edits), description);
    return { repo, base: await gitIn(repo, "rev-parse", "HEAD~"), runner, description, task, scratch };
  };
}

/** A clone of a real commit, with its dependencies installed by `setup` for the peers and the bare run. */
export async function cloneOf(
  real: Pick<Work, "repo" | "base" | "runner"> & { head: string; setup: string },
  scratch: string,
): Promise<Work> {
  const repo = join(scratch, "repo");
  const [base, head] = await Promise.all([real.base, real.head].map((name) => gitIn(real.repo, "rev-parse", name)));
  await execa("git", ["clone", "--quiet", "--shared", "--no-checkout", real.repo, repo]);
  await gitIn(repo, "checkout", "--quiet", "--detach", String(head));
  if (real.runner === "pytest") await execa("python3", ["-m", "venv", join(repo, ".venv")]);
  await execa(real.setup, {
    shell: true,
    cwd: repo,
    env: { PATH: `${join(repo, ".venv", "bin")}:${process.env.PATH}` },
  });
  return {
    repo,
    base: String(base),
    runner: real.runner,
    description: await gitIn(repo, "log", "-1", "--format=%s"),
    scratch,
  };
}
