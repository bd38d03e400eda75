import type { Block } from "../../../syntax/markdown.ts";
import { isHedged } from "./clauses.ts";
import { anyOf } from "./grammar.ts";

export interface Sentence {
  /** Verbatim but for white space. */
  text: string;
  /** Where its paragraph or list item starts. */
  line: number;
  /** For a list item's first sentence, the words that introduce the list, up to their colon. */
  lead: string;
  /** It may assert something about this patch: it is no plan, example, quote or history. */
  assertive: boolean;
  /** Which commit of a squash message it is in; 0 before the first. */
  part: number;
}

/** No one asserts anything unmistakably in a longer sentence, and the bound keeps matching linear. */
const LONGEST_SENTENCE = 600;
/** A full stop ends a sentence only before a space and outside quotes, which spares `1.4`, `v2.0.1` and `foo.bar()`. */
const SENTENCE = /(?:`[^`]{0,200}`|"[^"]{0,200}"|“[^”]{0,200}”|\b(?:e\.g|i\.e|vs)\.|[^.!?]|[.!?](?!\s))+[.!?]?/g;
/** A heading or a list's introduction with these words is about something other than what the patch does. */
const NOT_THIS_PATCH = [
  anyOf("future, follow[- ]?ups?, next steps?, to-?do, later, deferred, remaining, planned, roadmap"),
  anyOf("out of scope, not (?:in|included|done|changed), non-?goals?, alternatives?, considered, reverted"),
  anyOf("background, history, before, previous(?:ly)?, original (?:prompt|issue|request)"),
  anyOf("examples?, usage, how to, instructions, workaround, migration guide, to (?:reproduce|test|verify), repro"),
];
/** A longer heading is a title, and may use such words for other reasons. */
const LONGEST_LABEL = 50;
/** A squashed commit that names its own pull request was merged before this one. */
const MERGED_EARLIER = /\(#\d+\)$/;

const CHANGELOG_HEADING = /^(added|removed):?$/i;

export const withSingleSpaces = (text: string): string => text.trim().replace(/\s+/g, " ");

const split = (text: string): string[] =>
  withSingleSpaces(text)
    .match(SENTENCE)
    ?.map((each) => each.trim()) ?? [];

function leadOf({ kind, lead, heading }: Block): string {
  if (kind === "item" && lead === "" && CHANGELOG_HEADING.test(heading)) return heading.replace(":", "");
  const last = split(lead.slice(-LONGEST_SENTENCE)).at(-1) ?? "";
  return /:\**$/.test(last) ? last.replace(/:\**$/, "") : "";
}

function isAboutThisPatch({ kind, box, heading }: Block, lead: string): boolean {
  if (
    kind === "code" ||
    kind === "fence" ||
    kind === "quote" ||
    box === "unticked" ||
    isHedged(lead.replace(/test plan/i, ""))
  )
    return false;
  const label = heading.length <= LONGEST_LABEL ? heading : "";
  return !NOT_THIS_PATCH.some((words) => words.test(`${label}\n${lead}`));
}

export function sentencesOf(blocks: Block[], squashLines: Set<number>): Sentence[] {
  let [part, mergedEarlier] = [0, false];
  return blocks.flatMap((block) => {
    if (squashLines.has(block.line)) [part, mergedEarlier] = [part + 1, MERGED_EARLIER.test(block.text)];
    const lead = leadOf(block);
    const here = !mergedEarlier && isAboutThisPatch(block, block.kind === "row" ? block.lead : lead);
    return (block.kind === "row" ? [withSingleSpaces(block.text)] : split(block.text)).map((text, index) => ({
      text,
      line: block.line,
      lead: index === 0 ? lead : "",
      assertive: here && text.length <= LONGEST_SENTENCE && !text.endsWith("?"),
      part,
    }));
  });
}

/** The lines at which GitHub's squash message starts each commit: a starred subject between blank lines. */
export function squashLinesOf(description: string): Set<number> {
  const lines = description.split(/\r?\n/);
  return new Set(
    lines.flatMap((line, at) => (at > 0 && line.startsWith("* ") && !lines[at - 1] && !lines[at + 1] ? at + 1 : [])),
  );
}
