import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { execa } from "execa";
import * as z from "zod";
import { POLICY_PATH } from "../../gate/schema/policy.ts";
import { Repository } from "../../sandbox/git/repository.ts";

/** A stretch of one repository's history. */
const Project = z.object({
  name: z.string(),
  /** The git directory of a clone, which is only read. */
  clone: z.string(),
  head: z.string(),
  since: z.iso.date(),
  runner: z.enum(["mocha", "vitest", "pytest", "cargo"]),
  /** The files and folders of the library itself. */
  source: z.array(z.string()),
  /** The most commits that it gives to a sample, where its suite is slow. */
  most: z.int().optional(),
  /** Commits that Assay was tuned on. None is drawn for the peers. */
  tuned: z.array(z.string()).default([]),
  /** Written over both sides of each commit, so that one install serves them all. Null removes a file. */
  manifests: z.record(z.string(), z.string().nullable()),
});
export type Project = z.infer<typeof Project>;

export const LANGUAGES = { mocha: "JavaScript", vitest: "JavaScript", pytest: "Python", cargo: "Rust" } as const;

export const readCorpus = (folder: string): Project[] =>
  z.array(Project).parse(JSON.parse(readFileSync(join(folder, "corpus.json"), "utf8")));

export async function git(directory: string, ...args: string[]): Promise<string> {
  return (await execa("git", ["-C", directory, ...args])).stdout;
}

/** A repository with a steady name, which borrows the clone's objects and takes the extra commits. */
export async function open(folder: string, project: Project): Promise<Repository> {
  const path = join(folder, "clones", project.name.replaceAll(/\W/g, "-"));
  if (!existsSync(path)) mkdirSync(path, { recursive: true });
  const repository = await Repository.mirror(path, path);
  writeFileSync(join(path, "objects/info/alternates"), `${join(project.clone, "objects")}\n`);
  return repository;
}

export interface Staged {
  repo: string;
  base: string;
  head: string;
}

/** The commit and its parent with the project's manifests, and with the review map on or off. */
export async function stage(repository: Repository, project: Project, sha: string, lines: string): Promise<Staged> {
  const files = Object.entries({ ...project.manifests, [POLICY_PATH]: `lines: "${lines}"\n` });
  const write = Object.fromEntries(files.flatMap(([path, text]) => (text === null ? [] : [[path, text]])));
  const empty = (await execa("git", ["-C", repository.directory, "mktree"], { input: "" })).stdout;
  const treeOf = async (revision: string): Promise<string> => {
    const { tree } = await repository.resolve(revision);
    return repository.mixTree(tree, empty, { start: "base", take: files.map(([path]) => path), write, files: null });
  };
  const parent = await repository.resolve(`${sha}~`);
  const base = await repository.commitTree(await treeOf(parent.commit), parent.commit, "Fix the manifests");
  const message = await git(repository.directory, "log", "-1", "--format=%B", sha);
  return { repo: repository.directory, base, head: await repository.commitTree(await treeOf(sha), base, message) };
}
