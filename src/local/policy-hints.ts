import { readFile } from "node:fs/promises";
import { join, relative } from "node:path";
import { POLICY_PATHS } from "../../gate/policy/file.ts";
import { POLICY_PATH } from "../../gate/schema/policy.ts";
import type { LocalRepository } from "../../sandbox/git/local.ts";
import type { Repository } from "../../sandbox/git/repository.ts";

/** Where people put the policy, rightly or not. */
const PLACES = ["", ".github/", ".github/workflows/", ".config/"].flatMap((folder) =>
  ["assay.yml", "assay.yaml", ".assay.yml", ".assay.yaml", "Assay.yml"].map((name) => folder + name),
);
const WORKFLOW = /^["']?jobs["']?\s*:/m;

export interface PolicySearch {
  /** The branch or commit that gives the policy. */
  base: { name: string; commit: string };
  /** Where a patch starts, and its last commit. */
  patch?: { start: string; end: string };
}

const plain = (text: string | null | undefined): string | undefined => text?.replaceAll("\r\n", "\n").trim();

/** For each file that looks like a policy and is not in force: why not, and what to do. */
export async function policyHints(
  local: LocalRepository,
  repository: Repository,
  { base, patch }: PolicySearch,
): Promise<string[]> {
  const filesAt = (commit = base.commit) => repository.readFiles(commit, PLACES);
  const [inForce, atStart, atEnd] = await Promise.all([filesAt(), filesAt(patch?.start), filesAt(patch?.end)]);
  const hintFor = async (path: string): Promise<string | undefined> => {
    const place = local.workTree && join(local.workTree, path);
    const onDisk = plain(place ? await readFile(place, "utf8").catch(() => null) : null);
    const [used, before, after] = [inForce, atStart, atEnd].map((files) => plain(files.get(path)));
    const tryIt = place && onDisk !== undefined ? `, or try it now with --policy ${relative(".", place)}` : "";
    if (!POLICY_PATHS.includes(path)) {
      const text = onDisk ?? after;
      // A file system that ignores letter case shows the right file under a wrong name too.
      if (text === undefined || WORKFLOW.test(text) || isRightFile(text, path)) return undefined;
      return `${path} is not in force: Assay reads only ${POLICY_PATH}. Move it there and commit it on ${base.name}${tryIt}.`;
    }
    if (onDisk !== undefined && onDisk !== used && onDisk !== (await checkedOut(path))) {
      const what = used === undefined ? `${path} is` : `The edits to ${path} are`;
      return `${what} not in force: the policy is read from ${base.name}, not from the work tree. Commit it there${tryIt}.`;
    }
    if (after === undefined || after === before || after === used) return undefined;
    return `The patch's ${path} is not in force: a patch cannot choose its own policy. Get it into ${base.name} first${tryIt}.`;
  };
  const isRightFile = (text: string, path: string): boolean =>
    path.toLowerCase() === POLICY_PATH && text === plain(atEnd.get(POLICY_PATH));
  const checkedOut = async (path: string): Promise<string | undefined> =>
    plain(
      await local.commitOf("HEAD").then(
        (commit) => repository.readFile(commit, path),
        () => null,
      ),
    );
  return (await Promise.all(PLACES.map(hintFor))).filter((hint) => hint !== undefined);
}
