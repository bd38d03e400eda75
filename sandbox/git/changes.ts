import { isUtf8 } from "node:buffer";
import { LIMITS } from "../../gate/schema/limits.ts";
import type { Change, FileVersion, Hunk } from "../../gate/schema/patch.ts";
import { TooMuchOutput } from "./command.ts";
import { holdsWideText, legibleText } from "./legible.ts";
import { GITLINK_MODE, type RawChange, type TreeEntry } from "./raw-diff.ts";
import type { Repository } from "./repository.ts";

export interface Changes {
  changes: Change[];
  overLimit: string | null;
}

const KINDS: Record<string, FileVersion["kind"]> = {
  "100755": "executable",
  "120000": "symlink",
  [GITLINK_MODE]: "gitlink",
};
const MEGABYTE = 1024 * 1024;
/** Both sides of every changed file are held in memory, however small the diff. */
const MOST_CONTENT_BYTES = 3 * LIMITS.diffBytes;

const past = (limit: string): Changes => ({ changes: [], overLimit: limit });
const DIFF_LIMIT = `${LIMITS.diffBytes / MEGABYTE} MB of diff`;
const CONTENT_LIMIT = `${MOST_CONTENT_BYTES / MEGABYTE} MB in the changed files, counting both sides`;

/** Every changed file, whole on both sides; or nothing, and the limit that the patch is past. */
export async function readChanges(repository: Repository, baseTree: string, headTree: string): Promise<Changes> {
  const pair = await Promise.all([repository.treeOf(baseTree), repository.treeOf(headTree)]);
  const raw = await repository.diffs.files(pair);
  if (raw.length > LIMITS.files) return past(`${LIMITS.files.toLocaleString("en")} changed files`);

  const ids = raw
    .flatMap(({ base, head }) => [base, head])
    .flatMap((side) => (side && side.mode !== GITLINK_MODE ? side.blob : []));
  const blobs = await repository.readBlobs(ids, MOST_CONTENT_BYTES).catch(nullIfTooMuch);
  if (!blobs) return past(CONTENT_LIMIT);
  const sizeLimit = limitBySize(raw, blobs);
  if (sizeLimit) return past(sizeLimit);

  const patch = await repository.diffs.patch(pair, LIMITS.diffBytes).catch(nullIfTooMuch);
  if (!patch) return past(DIFF_LIMIT);
  const hunks = hunksByBlobs(patch.toString("latin1"));
  return { changes: raw.map((change) => toChange(change, blobs, hunks)), overLimit: null };
}

export function nullIfTooMuch(error: unknown): null {
  if (error instanceof TooMuchOutput) return null;
  throw error;
}

/** A diff is at least as large as the files' change in size, which is known without making it. */
function limitBySize(raw: RawChange[], blobs: Map<string, Buffer>): string | null {
  const size = (side: TreeEntry | null) => blobs.get(side?.blob ?? "")?.length ?? 0;
  const total = (measure: (change: RawChange) => number) => raw.reduce((sum, change) => sum + measure(change), 0);
  if (total(({ base, head }) => Math.abs(size(head) - size(base))) > LIMITS.diffBytes) return DIFF_LIMIT;
  return total(({ base, head }) => size(head) + size(base)) > MOST_CONTENT_BYTES ? CONTENT_LIMIT : null;
}

const pairOf = (base = "", head = ""): string => `${base.replace(/^0+$/, "")}..${head.replace(/^0+$/, "")}`;

/** Keyed by blob ids, which need no unquoting. Content cannot pose as a header: its lines start with + or -. */
function hunksByBlobs(patch: string): Map<string, Hunk[]> {
  const byBlobs = new Map<string, Hunk[]>();
  let current: Hunk[] = [];
  for (const match of patch.matchAll(/\n(?:index (\w+)\.\.(\w+)|@@ -(\d+)(?:,(\d+))? \+(\d+)(?:,(\d+))?)/g)) {
    const [, baseBlob, headBlob, baseStart, removed = "1", headStart, added = "1"] = match;
    if (baseBlob) {
      current = [];
      byBlobs.set(pairOf(baseBlob, headBlob), current);
    } else {
      // Git numbers an empty side by the line before it.
      const start = (line = "", count: string) => Number(line) + (count === "0" ? 1 : 0);
      current.push({
        baseStart: start(baseStart, removed),
        removed: +removed,
        headStart: start(headStart, added),
        added: +added,
      });
    }
  }
  return byBlobs;
}

function toChange(raw: RawChange, blobs: Map<string, Buffer>, byBlobs: Map<string, Hunk[]>): Change {
  const [base = null, head = null] = [raw.base, raw.head].map((side) => side && toVersion(side, blobs.get(side.blob)));
  const change = { path: (head ?? base)?.path ?? "", base, head };
  if (base?.blob === head?.blob && base?.kind !== "symlink" && head?.kind !== "symlink")
    return { ...change, hunks: [] };
  const hunks = byBlobs.get(pairOf(base?.blob, head?.blob));
  if (hunks?.length) return { ...change, hunks };
  // Git gives no lines for a file that changed its type or holds a NUL, so all of it counts as changed.
  const whole = { baseStart: 1, removed: countLines(base), headStart: 1, added: countLines(head) };
  return { ...change, hunks: whole.removed + whole.added > 0 ? [whole] : [] };
}

export function toVersion({ path, mode, blob }: TreeEntry, bytes: Buffer | undefined): FileVersion {
  const isBinary = !bytes || (bytes.includes(0) && !isUtf8(bytes));
  const legible = bytes?.includes(0) && (isBinary || holdsWideText(bytes)) && legibleText(bytes);
  return {
    path,
    kind: KINDS[mode] ?? "file",
    blob,
    text: isBinary ? null : bytes.toString(),
    ...(legible && { legible }),
  };
}

const countLines = (file: FileVersion | null): number =>
  file?.text ? file.text.replace(/\n$/, "").split("\n").length : 0;
