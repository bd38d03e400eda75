import type { Block } from "../../../syntax/markdown.ts";
import { withSingleSpaces } from "../../../text.ts";
import { anyOf } from "./words.ts";

export interface Sentence {
  /** Verbatim but for white space. */
  text: string;
  /** Where its paragraph or list item starts. */
  line: number;
  /** For a list item's first sentence, the words that introduce the list, up to their colon. */
  lead: string;
  /** It may assert something about this patch: it is no plan, example, quote or history. */
  assertive: boolean;
}

/** A place in a sentence where an assertion could start. */
export interface Clause {
  before: string;
  /** To the end of the sentence. */
  rest: string;
}

/** No one asserts anything unmistakably in a longer sentence, and the bounds keep matching linear. */
const LONGEST_SENTENCE = 600;
const MOST_CLAUSES = 12;
/** A longer heading is a title, and may use the words of `OTHER_TOPIC` for other reasons. */
const LONGEST_LABEL = 50;

/** A full stop ends a sentence only before a space and outside quotes, which spares `1.4` and `foo.bar()`. */
const SENTENCE = /(?:`[^`]{0,200}`|"[^"]{0,200}"|“[^”]{0,200}”|\b(?:e\.g|i\.e|vs)\.|[^.!?]|[.!?](?!\s))+[.!?]?/g;
const CLAUSE_BREAK = /^|[,;]? (?:and|then) |[,;:] | [—–→-] /g;
/** Bold, and signs of work done. A cross or an hourglass stays, and keeps its sentence from being read. */
const ORNAMENT = /\*\*|[✅✔✓☑🎉🟢✨🚀🧪]|\uFE0F/gu;
const STRUCK_OR_QUOTED = /~~[^~]*~~|"[^"]*"|“[^”]*”/g;
const TWO_CELLS = /^\| ?([^|]*[^| ]) ?\| ?([^|]*[^| ]) ?\|$/;

/** From such a word on, a sentence supposes, plans, illustrates, recalls, instructs or denies. */
const HEDGE = anyOf(`if, unless, once, until, when(?:ever)?, whether, assum\\w+, suppos\\w+, so that, which,
  will, would, should, could, might, may, can, must, shall, \\w+['’]ll, going to,
  plan(?:s|ned)?, intend, hope, want, needs?, todo, later, follow-?up, future, next, goal,
  for example, for instance, such as, e\\.g, says?, said, claim(?:s|ed)?,
  previously, earlier, originally, formerly, before, used to, already, last (?:commit|release|week),
  ensures?, make sure, verify, confirm, check that, expect(?:ed)?, please, not, never, cannot, \\w+n['’]t`);
/** These come after the verb, and move it out of this patch. */
const ELSEWHERE = anyOf(`in (?:an?|the) (?:follow-?up|later|future|next|separate|previous|earlier), later, previously,
  in (?:pr )?#\\d+`);
/** A heading or a list's introduction with these words is about something other than what the patch does. */
const OTHER_TOPIC = anyOf(`future, follow[- ]?ups?, next steps?, to-?do, later, deferred, remaining, planned, roadmap,
  out of scope, not (?:in|included|done|changed), non-?goals?, alternatives?, considered, reverted,
  background, history, before, previous(?:ly)?, original (?:prompt|issue|request),
  examples?, usage, how to, instructions, workaround, migration guide, to (?:reproduce|test|verify), repro`);

/** A sentence without its ornaments and quotations. A table's row of two cells reads "label: value". */
export const plain = (sentence: string): string =>
  withSingleSpaces(sentence.replace(ORNAMENT, "").replace(STRUCK_OR_QUOTED, "“”")).replace(TWO_CELLS, "$1: $2");

/** Code spans keep their length and lose their words, so nothing in them is read as English. */
const masked = (text: string): string => text.replace(/`[^`]*`/g, (span) => "_".repeat(span.length));

export const isHedged = (text: string): boolean => HEDGE.test(masked(text));

/** The clauses of a plain sentence that no hedge governs. A semicolon ends a hedge. */
export const clausesOf = (sentence: string): Clause[] =>
  [...masked(sentence).matchAll(CLAUSE_BREAK).take(MOST_CLAUSES)]
    .map((found) => found.index + found[0].length)
    .map((start) => ({ before: sentence.slice(0, start).replace(/^.*; /, ""), rest: sentence.slice(start) }))
    .filter(({ before, rest }) => !isHedged(before) && !ELSEWHERE.test(masked(rest).replace(/[,;(].*/, "")));

const split = (text: string): string[] => (withSingleSpaces(text).match(SENTENCE) ?? []).map((each) => each.trim());

function leadOf({ kind, lead, heading }: Block): string {
  if (kind === "item" && lead === "" && /^(added|removed):?$/i.test(heading)) return heading.replace(":", "");
  return /^(.*):\**$/.exec(split(lead.slice(-LONGEST_SENTENCE)).at(-1) ?? "")?.[1] ?? "";
}

function isAboutThisPatch({ kind, box, heading }: Block, lead: string): boolean {
  if (["code", "fence", "quote"].includes(kind) || box === "unticked") return false;
  const label = heading.length <= LONGEST_LABEL ? heading : "";
  return !isHedged(lead.replace(/test plan/i, "")) && !OTHER_TOPIC.test(`${label}\n${lead}`);
}

export function sentencesOf(block: Block): Sentence[] {
  const [lead, isRow] = [leadOf(block), block.kind === "row"];
  const here = isAboutThisPatch(block, isRow ? block.lead.slice(0, LONGEST_SENTENCE) : lead);
  return (isRow ? [withSingleSpaces(block.text)] : split(block.text)).map((text, index) => ({
    text,
    line: block.line,
    lead: index === 0 ? lead : "",
    assertive: here && text.length <= LONGEST_SENTENCE && !text.endsWith("?"),
  }));
}
