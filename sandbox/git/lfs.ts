import { createHash } from "node:crypto";
import { createReadStream } from "node:fs";
import { basename, join } from "node:path";
import type { TreeEntry } from "./raw-diff.ts";
import type { Repository } from "./repository.ts";

export interface LfsObject {
  oid: string;
  size: number;
}

export type LfsFile = LfsObject & Pick<TreeEntry, "path" | "mode">;

const LARGEST_POINTER = 1024;
const POINTER = /^version https:\/\/\S+\r?\n(?:ext-.*\r?\n)*oid sha256:([0-9a-f]{64})\r?\nsize (\d+)\s*$/;

/** The files that git-lfs would fill in: pointers whose attributes name its filter. */
export async function lfsFilesOf(repository: Repository, tree: string): Promise<LfsFile[]> {
  const files = (await repository.listFiles(tree)).filter(({ mode }) => mode.startsWith("100"));
  const attributes = files.filter(({ path }) => basename(path) === ".gitattributes").map(({ blob }) => blob);
  if (![...(await repository.readBlobs(attributes)).values()].some((text) => text.includes("lfs"))) return [];
  const filters = await repository.attribute(tree, "filter");
  const filtered = files.filter(({ path }) => filters.get(path) === "lfs");
  const input = filtered.map(({ blob }) => `${blob}\n`).join("");
  const sizes = (await repository.git(["cat-file", "--batch-check=%(objectsize)"], { input })).toString().split("\n");
  const small = filtered.filter((_, index) => Number(sizes[index]) < LARGEST_POINTER);
  const blobs = await repository.readBlobs(small.map(({ blob }) => blob));
  return small.flatMap(({ path, mode, blob }) => {
    const [, oid, size] = POINTER.exec(String(blobs.get(blob))) ?? [];
    return oid ? { path, mode, oid, size: Number(size) } : [];
  });
}

export const lfsPath = (gitDirectory: string, { oid }: LfsObject): string =>
  join(gitDirectory, "lfs/objects", oid.slice(0, 2), oid.slice(2, 4), oid);

/** Whether a file exists and has the object's content. */
export async function isLfsObject(file: string, { oid }: LfsObject): Promise<boolean> {
  const digest = createHash("sha256");
  try {
    for await (const chunk of createReadStream(file)) digest.update(chunk);
  } catch {
    return false;
  }
  return digest.digest("hex") === oid;
}
