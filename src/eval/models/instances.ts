import { dirname, resolve } from "node:path";
import * as z from "zod";
import { InputError, messageOf } from "../../../gate/schema/errors.ts";
import { LocalRepository } from "../../../sandbox/git/local.ts";
import { parseJson } from "../../../worker/json.ts";
import { readText } from "../../local/input-files.ts";

const MOST_MEGABYTES = 256;

/** SWE-bench publishes its lists as JSON inside a string. */
const TestNames = z.preprocess((given) => (typeof given === "string" ? parseJson(given) : given), z.array(z.string()));
const filled = z.string().trim().min(1);

const Instance = z.object({
  instance_id: filled,
  repo: filled,
  base_commit: filled,
  problem_statement: filled,
  test_patch: z.string(),
  FAIL_TO_PASS: TestNames.refine((names) => names.length > 0, "must name a test, or an empty patch would resolve it"),
  PASS_TO_PASS: TestNames.default([]),
});
/** A task in SWE-bench's format. Once read, `repo` is a clone's path and `base_commit` a full id. */
export type Instance = z.infer<typeof Instance>;

/** Reads a file of tasks and finds each one's commit, so that a bad entry shows before any token is spent. */
export async function readInstances(file: string, clonesFolder?: string): Promise<Instance[]> {
  const mostBytes = MOST_MEGABYTES * 2 ** 20;
  const text = await readText(file, "tasks", mostBytes);
  if (Buffer.byteLength(text) > mostBytes) throw new InputError(`${file} is past the limit of ${MOST_MEGABYTES} MB`);
  const folders = [dirname(file), ...(clonesFolder ? [clonesFolder] : [])];
  const located: Instance[] = [];
  for (const instance of parseInstances(text, file)) {
    located.push(
      await locate(instance, folders).catch((error: unknown) => {
        throw new InputError(`${instance.instance_id}: ${messageOf(error)}`);
      }),
    );
  }
  return located;
}

export function parseInstances(text: string, file: string): Instance[] {
  const whole = parseJson(text);
  const instances = (whole === undefined ? jsonLines(text, file) : [whole].flat()).map((entry, index) => {
    const { data, error } = Instance.safeParse(entry);
    if (error) throw new InputError(`task ${index + 1} of ${file} is not valid:\n${z.prettifyError(error)}`);
    return data;
  });
  if (instances.length === 0) throw new InputError(`${file} holds no task`);
  for (const [id, alike] of Map.groupBy(instances, (each) => each.instance_id)) {
    if (alike.length > 1) throw new InputError(`${file} holds ${id} more than once`);
  }
  return instances;
}

function jsonLines(text: string, file: string): unknown[] {
  return text.split("\n").flatMap((line, index) => {
    if (line.trim() === "") return [];
    const entry = parseJson(line);
    if (entry === undefined) throw new InputError(`${file} is neither JSON nor JSON Lines: see line ${index + 1}`);
    return [entry];
  });
}

async function locate(instance: Instance, folders: string[]): Promise<Instance> {
  const { repo, base_commit } = instance;
  // SWE-bench's own tools keep `owner/name` in a folder `owner__name`.
  const names = [repo, repo.replace(/(?<=\w)\//, "__")];
  const paths = [...new Set(folders.flatMap((folder) => names.map((name) => resolve(folder, name))))];
  for (const path of paths) {
    const clone = await LocalRepository.find(path).catch(() => null);
    if (clone) return { ...instance, repo: path, base_commit: await clone.commitOf(base_commit) };
  }
  throw new InputError(`no clone is at ${paths.join(" or ")}. Nothing is fetched: clone it, or set ASSAY_EVAL_REPOS`);
}
