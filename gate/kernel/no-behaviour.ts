import { changedCode } from "../facts/code-lines.ts";
import { type AnyFile, belongsToTests, roleOf } from "../facts/roles.ts";
import type { JudgedClaim } from "../schema/claim.ts";
import type { Submission } from "../schema/submission.ts";

/** "The login page" and "a manual retry" are no docs, and nor is "the documented limit". */
const NAMES_DOCS =
  /\b(docs?|documentation|readme|changelog|guide|tutorial|faq|typos?|spelling|man page|the manual(?! \w))\b|\.(mdx?|rst)\b/i;
const EXPLAINS = /^\s*(please )?(document|explain|describe|mention|clarify|reword)\b/i;
const DOCS = new RegExp(
  `${NAMES_DOCS.source}|${EXPLAINS.source}|\\b(be|not|n't) documented\\b|\\bundocumented\\b`,
  "i",
);
const COMMENTS = /\b(comments?|docstrings?|jsdoc)\b/i;
const TYPOS = /\b(typos?|spelling)\b/i;
const RESHAPING = /^(please )?(rename|move|refactor|tidy|simplify|extract|inline|split|reformat|clean ?up)\b/i;
const REMOVAL = /^(please )?(remove|delete|drop)\b/i;
const MORE_TESTS = /^(please )?(add|write) (\w+ ){0,2}tests?\b/i;
const VERSION = /^(please )?(bump|upgrade|pin|update)\b.{0,200}\d\.\d/i;

const BEHAVIOUR =
  /\b(should|must|returns?|throws?|raises?|crash(es)?|fails?|hangs?|bugs?|wrong(ly)?|fix|support|accept|handle|implement|instead)\b/i;
const SAME_BEHAVIOUR = /\b(same|unchanged|no change|not change)\b/i;
/** The rest of such a sentence is what the text should say, whatever behaviour it speaks of. */
const WHAT_TO_SAY =
  /(^\s*(please )?|\b(should|must|could) (also )?)(say|state|mention|explain|describe|document|note|show) (that|how|what|which|when|why)\b.*/i;
/** "Add a flag and document it" asks for the flag too. */
const DOCS_AS_WELL = /^(.*?)(?:,| and| then)(?: also)? (?:document|update|mention|describe|explain)\b/i;
const SENTENCE_BREAK = /[.;!?]\s|\n/;

/** What a requirement's first line asks for, and which quoted change answers it. */
const ANSWERS: { asks: RegExp; kinds: string[]; fits(file: AnyFile, changesCode: boolean): boolean }[] = [
  { asks: DOCS, kinds: ["adds", "removes"], fits: (file) => roleOf(file) === "docs" },
  { asks: COMMENTS, kinds: ["adds", "removes"], fits: (_, changesCode) => !changesCode },
  { asks: TYPOS, kinds: ["adds", "removes"], fits: () => true },
  { asks: RESHAPING, kinds: ["adds", "removes"], fits: (file) => roleOf(file) !== "docs" },
  { asks: REMOVAL, kinds: ["removes"], fits: () => true },
  { asks: MORE_TESTS, kinds: ["adds"], fits: belongsToTests },
  { asks: VERSION, kinds: ["adds"], fits: (file) => roleOf(file) === "config" },
];

/** Whether a quoted change is enough, because the requirement asks for no behaviour that a test could show. */
export function canBeShownByText(
  submission: Submission,
  requirement: string,
  { kind, path = "" }: JudgedClaim,
): boolean {
  const [title = ""] = requirement.split("\n");
  const firstAsk = DOCS_AS_WELL.exec(title)?.[1] ?? title;
  const sentences = requirement.split(SENTENCE_BREAK);
  const asked = DOCS.test(firstAsk) ? sentences.map((each) => each.replace(WHAT_TO_SAY, "")) : sentences;
  if (asked.flatMap((sentence) => sentence.split(/\band\b/)).some(asksForBehaviour)) return false;
  const change = submission.changes.find((each) => each.path === path);
  const changesCode = change !== undefined && Object.values(changedCode(change)).flat().length > 0;
  return ANSWERS.some(
    ({ asks, kinds, fits }) => asks.test(firstAsk) && kinds.includes(kind) && fits(change ?? { path }, changesCode),
  );
}

const asksForBehaviour = (clause: string): boolean =>
  BEHAVIOUR.test(clause) && ![DOCS, COMMENTS, TYPOS, SAME_BEHAVIOUR].some((harmless) => harmless.test(clause));
