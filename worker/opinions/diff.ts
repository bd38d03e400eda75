import type { Change, Hunk } from "../../gate/schema/patch.ts";
import { clip } from "../clip.ts";
import type { Read } from "../screen.ts";

const CONTEXT_LINES = 12;
const MOST_FILES = 300;

/** The patch in about `limit` characters. Small files are shown whole, and the large ones share what is left. */
export function diffWithin(changes: Change[], claimedPaths: Set<string>, read: Read, limit: number): string {
  const claimedFirst = changes.toSorted((a, b) => Number(claimedPaths.has(b.path)) - Number(claimedPaths.has(a.path)));
  const diffs = claimedFirst
    .slice(0, Math.min(MOST_FILES, limit / 400))
    .map((change) => read("added-lines", diffOf(change)));
  const share = fairShare(diffs, limit);
  const unseen = changes.length - diffs.length;
  const notice = unseen > 0 ? [`[${unseen} more changed files are left out]`] : [];
  return [...diffs.map((diff) => clip(diff, share)), ...notice].join("\n\n");
}

/** The greatest length to which texts can be cut so that together they fit. */
function fairShare(texts: string[], limit: number): number {
  let left = limit;
  const lengths = texts.map((text) => text.length).sort((a, b) => a - b);
  for (const [index, length] of lengths.entries()) {
    const share = left / (lengths.length - index);
    if (length > share) return share;
    left -= length;
  }
  return limit;
}

function diffOf({ base, head, hunks }: Change): string {
  const header = `--- ${base?.path ?? "/dev/null"}\n+++ ${head?.path ?? "/dev/null"}`;
  if (base?.text === null || head?.text === null) return `${header}\n(not text)`;
  const before = base?.text.split(/\r?\n/) ?? [];
  const after = head?.text.split(/\r?\n/) ?? [];
  const marked = (mark: string, lines: string[], from: number, to: number): string[] =>
    lines.slice(from, to).map((line) => mark + line);

  let shownTo = 0;
  const body = hunks.flatMap((hunk, index) => {
    const start = startAtHead(hunk);
    const end = start + hunk.added;
    const from = Math.max(shownTo, start - CONTEXT_LINES);
    const heading = index === 0 || from > shownTo ? [`@@ line ${from + 1} @@`] : [];
    const next = hunks[index + 1];
    shownTo = Math.min(end + CONTEXT_LINES, next ? startAtHead(next) : after.length);
    return [
      ...heading,
      ...marked(" ", after, from, start),
      ...marked("-", before, hunk.baseStart - 1, hunk.baseStart - 1 + hunk.removed),
      ...marked("+", after, start, end),
      ...marked(" ", after, end, shownTo),
    ];
  });
  return [header, ...body].join("\n");
}

const startAtHead = (hunk: Hunk): number => Math.max(0, hunk.headStart - 1);
