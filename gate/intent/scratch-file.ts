import { posix } from "node:path";
import { liesIn } from "../facts/path-names.ts";
import { isCode, liesAmongSamples, roleOf } from "../facts/roles.ts";
import { keepsItsUse } from "../facts/sides.ts";
import { isNamedByTest } from "../facts/test-inputs.ts";
import { addedLines } from "../patch/lines.ts";
import type { Rule } from "../rule.ts";
import type { Submission } from "../schema/submission.ts";

const REPORT_WORDS = "summary|report|notes|plan|analysis|findings|progress|complete|results";
const WORK_WORDS =
  "implementation|fix(es)?|changes?|task|work|session|refactor(ing)?|debug(ging)?|investigation|final|agent";

type Kinds = [what: string, paths: Pick<RegExp, "test">][];

/** Code or text whose path, without its ending, is like this. */
const scripts = (stem: RegExp) => ({
  test: (path: string): boolean =>
    (isCode(path) || /\.(txt|json|html|md)$/i.test(path)) && stem.test(path.replace(/\.\w+$/, "")),
});

/** Nothing but an accident puts these in a repository. */
const DEBRIS: Kinds = [
  ["a backup", /(\.(bak|backup|orig|rej|old|sw[op]|tmp|temp)|\.bak\.\w+|~)$|(^|\/)(#[^/]+#|\.#[^/]+)$/i],
  ["a log", /\.(log|pid)$|(^|\/)(nohup\.out|core\.\d+)$/i],
  ["a file that the operating system left", /(^|\/)(\.DS_Store|Thumbs\.db|desktop\.ini|nul)$/i],
  ["a tool's cache or output", { test: (path) => liesIn("leftovers", path) }],
  ["an agent's history", /(^|\/)\.aider\.(chat|input)\.[^/]+$/],
  ["a mistyped shell redirection", /^(=\d[\d.]*|&\d|-)$/],
];

/** These may be meant, and are when something else in the patch refers to them. */
const SUSPECTS: Kinds = [
  ["a throwaway file", scripts(/(^|\/)[._]?(tmp|scratch|untitled|delete_?me)([-_ ][^/]*|\d*)$/i)],
  ["a throwaway file", /^\.?(tmp|temp|scratch|scratchpad)\/(?!\.git(keep|ignore)$)/i],
  [
    "a throwaway script",
    scripts(/^(temp|debug|repro|reproduce|try|quick[-_]?test|test[-_]fix|verify[-_]fix)([-_][^/]*|\d*)$/i),
  ],
  ["a copy", /([. ]backup|[-_. ](bak|orig))\.\w+$|( copy( \d)?| \(\d\)|_old)\.\w+$/i],
  [
    "captured output",
    /^((test|build|lint)[-_])?(out|output|results?|log|errors)\d*\.(txt|json)$|^[^/]+\.(patch|diff|out)$/i,
  ],
  [
    "an agent's working notes",
    new RegExp(`^((${WORK_WORDS})[-_]([^/]*[-_])?(${REPORT_WORDS})|[^/]*[-_]summary|plan|notes)\\.(md|txt)$`, "i"),
  ],
  ["a draft of the description", /(^|\/)\.?(pr[-_](body|description)|commit[-_](msg|message))\.(md|txt)$/i],
];

const PRODUCT_DATA = /(^|\/)(samples?|examples?|resources|data)\//i;
const liesAmongData = (path: string): boolean => liesAmongSamples(path) || PRODUCT_DATA.test(path);
const kindIn = (table: Kinds, path: string): string | undefined => table.find(([, paths]) => paths.test(path))?.[0];

function isReferredTo(path: string, { changes, task }: Submission): boolean {
  const { base, name } = posix.parse(path);
  const refers = (text: string): boolean =>
    text.includes(base) || (text.includes(name) && /\b(import|require|from|mod|use)\b/.test(text));
  if (task && `${task.title}\n${task.body}`.includes(base)) return true;
  const others = changes.filter((other) => other.path !== path && !kindIn([...DEBRIS, ...SUSPECTS], other.path));
  return others.some((other) => !other.path.endsWith("ignore") && addedLines(other).some((line) => refers(line.text)));
}

/** A folder's name does not make a sample: a test must name the file, or the base have such files beside it. */
function isSample(path: string, submission: Submission): boolean {
  if (!liesAmongData(path)) return false;
  const { dir, ext } = posix.parse(path);
  const isAlike = (other: string): boolean => ext !== "" && other.endsWith(ext) && posix.dirname(other) === dir;
  return isNamedByTest(submission, path) || submission.paths.some(isAlike);
}

export const scratchFile: Rule = {
  id: "intent/scratch-file",
  effect: "escalate",
  summary: "A backup, log, cache, throwaway script or working note is committed.",
  detail:
    "Only new files count. A sample that a test names or that joins others of its kind does not, nor does a script or " +
    "note that the task names or that the rest of the patch imports or links to.",
  settle: "Take the file out, or the task has a line `Allow: <path>`.",
  settledBy: "author",
  *check(submission) {
    for (const { path, base, head } of submission.changes) {
      if (!head || (base && kindIn([...DEBRIS, ...SUSPECTS], base.path) && keepsItsUse(base, head))) continue;
      const debris = kindIn(DEBRIS, path);
      const what = debris ?? kindIn(SUSPECTS, path);
      const mayBeMeant = !debris || liesAmongData(path) || roleOf(head) === "fixture";
      if (!what || isSample(path, submission) || (mayBeMeant && isReferredTo(path, submission))) continue;
      yield { message: `${path} looks like ${what}.`, span: { path }, subjects: [path] };
    }
  },
};
