import { lstat } from "node:fs/promises";
import { join } from "node:path";
import { InputError } from "../../gate/schema/errors.ts";
import { LIMITS } from "../../gate/schema/limits.ts";
import { MEGABYTE } from "../limits.ts";
import { records } from "./command.ts";

export class TooLarge extends InputError {}

/** Refuses files that have grown past what the gate reads, by their sizes alone. `listing` is from `ls-tree -rlz`. */
export async function assertGrowthFits(directory: string, paths: string[], listing: Buffer): Promise<void> {
  const entries = records(listing).map((entry) => /(\d+)\t(.*)/s.exec(entry) ?? []);
  const before = new Map(entries.map(([, size, path]) => [path, Number(size)]));
  const grown = await Promise.all(
    paths.map(async (path) => {
      const size = (await lstat(join(directory, path)).catch(() => null))?.size ?? 0;
      return { path, bytes: Math.max(0, size - (before.get(path) ?? 0)) };
    }),
  );
  if (grown.reduce((sum, { bytes }) => sum + bytes, 0) <= LIMITS.diffBytes) return;
  const most = grown.reduce((one, other) => (other.bytes > one.bytes ? other : one));
  throw new TooLarge(
    `The files are past the limit of ${LIMITS.diffBytes / MEGABYTE} MB of diff: ${most.path} adds ${Math.floor(most.bytes / MEGABYTE)} MB.`,
  );
}
