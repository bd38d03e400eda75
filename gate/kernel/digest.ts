import { createHash } from "node:crypto";
import { blocks } from "../schema/effects.ts";
import type { Finding } from "../schema/finding.ts";
import type { Change } from "../schema/patch.ts";
import type { Submission } from "../schema/submission.ts";

const DIGEST_LENGTH = 12;
/** What a rebase changes in a message: commit ids and line numbers. */
const POSITION = /\b[0-9a-f]{7,64}\b|\blines? \d+/g;

/** Names what a person approves: the patch's content and its blocking findings, wherever the patch is based. */
export function digestOf(submission: Submission, findings: Finding[]): string {
  // Past a limit nothing was read, so only the trees can tell two patches apart.
  const patch = submission.overLimit ? [submission.base.tree, submission.head.tree] : submission.changes.map(contentOf);
  const holds = findings.filter(blocks).map(identityOf);
  const named = JSON.stringify([patch.sort(), holds.sort()]);
  return createHash("sha256").update(named).digest("hex").slice(0, DIGEST_LENGTH);
}

function contentOf(change: Change): string {
  const { base, head } = change;
  const content = base?.text && head?.text ? editsOf(base.text, head.text, change) : head?.blob;
  return JSON.stringify([base?.path, head?.path, head?.kind, content]);
}

/** Each hunk between its two neighbouring lines, which a clean rebase keeps and moving the edit does not. */
function editsOf(baseText: string, headText: string, { hunks }: Change): string[][] {
  const [before, after] = [baseText.split("\n"), headText.split("\n")];
  const around = (lines: string[], start: number, count: number): string[] =>
    lines.slice(Math.max(start - 2, 0), start + count);
  return hunks.flatMap((hunk) => [
    around(before, hunk.baseStart, hunk.removed),
    around(after, hunk.headStart, hunk.added),
  ]);
}

const identityOf = ({ rule, effect, message, span }: Finding): string =>
  JSON.stringify([rule, effect, message.replace(POSITION, ""), span?.path, span?.channel, span?.quote]);
