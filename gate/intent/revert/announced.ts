import { posix } from "node:path";
import { derived } from "../../derived.ts";
import type { Submission } from "../../schema/submission.ts";
import { taskText } from "../../schema/task-text.ts";
import { FILLER, stem, WANTS_LESS, WANTS_MORE } from "../reentry/vocabulary.ts";
import type { Undoing } from "./undone.ts";

const REVERTS = /\b(revert|undo|undid|roll(s|ed|ing)? ?back|back(s|ed|ing)? out)/i;
const TAKES_AWAY =
  /\b(remov|delet|drop|restor|replac|simplif|clean|refactor|rewr|retir|disabl|re-?(add|enabl|introduc)|downgrad|switch|mov(e|ing)|consolidat|unif[iy]|dedup|extract|inlin|supersed|no longer|stop|back\b|again\b|instead|without (?!\w+ing\b)|unused|dead|take[sn]? out|rid\b)/i;
const REMOVES = /\b(remov|delet)/i;
const DENIAL =
  /\b(not|never|nothing|no|without|n't)\s+(\w+\s+){0,2}(revert|undo|remov|delet|drop)|n't (revert|undo|remov)/i;
const WHICHEVER = /\b(last|latest|previous|recent|that|this) (commit|change|merge|pr|pull request)|#\d/i;

function wordsOf(text: string): Set<string> {
  const words = text.match(/\p{L}[\p{L}\p{N}_]{2,}|\d[\d.]*\d/gu) ?? [];
  const roots = words.map((word) => stem(word.toLowerCase()));
  return new Set(roots.filter((root) => !FILLER.has(root) && !WANTS_MORE.has(root) && !WANTS_LESS.has(root)));
}

const sentencesOf = derived(({ task, description, commits }: Submission) =>
  [task ? taskText(task) : "", description, ...commits.map((commit) => commit.message)]
    .flatMap((text) => text.split(/(?<=[.!?])\s|\n(?=\s*[-*\n])/))
    .filter((text) => !DENIAL.test(text))
    .map((text) => ({ text, words: wordsOf(text) })),
);

/** Whether the task, the description or a commit message speaks of taking this work back. */
export function isAnnounced(submission: Submission, { change, earlier, removed, restored }: Undoing): boolean {
  const lines = [...removed, ...restored].slice(0, 200).map((line) => line.text);
  const about = wordsOf([earlier.subject, posix.parse(change.path).name, ...lines].join("\n"));
  const pullRequest = /\((#\d+)\)$/.exec(earlier.subject)?.[1];
  const citation = new RegExp(`${earlier.commit.slice(0, 7)}${pullRequest ? `|${pullRequest}\\b` : ""}`);
  return sentencesOf(submission).some(({ text, words }) => {
    if (citation.test(text)) return true;
    const shared = words.intersection(about).size;
    if (REVERTS.test(text)) return shared > 0 || words.size <= 1 || WHICHEVER.test(text);
    // What a patch that only deletes files says it removes can only be those files.
    return (
      TAKES_AWAY.test(text) && (shared > 0 || (REMOVES.test(text) && submission.changes.every(({ head }) => !head)))
    );
  });
}
