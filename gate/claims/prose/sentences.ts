import type { Block } from "../markdown.ts";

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
/** A full stop ends a sentence only before a space, which spares `1.4`, `v2.0.1` and `foo.bar()`. */
const SENTENCE = /(?:`[^`]{0,200}`|\b(?:e\.g|i\.e|vs)\.|[^.!?]|[.!?](?!\s))+[.!?]?/g;
const NOT_THIS_PATCH =
  /\b(future|follow[- ]?ups?|next steps?|to-?do|out of scope|not (in|included|done|changed)|non-?goals?|later|deferred|remaining|alternatives?|options?|considered|examples?|usage|background|history|before|previous(ly)?|original (prompt|issue|request)|reproduc\w+|repro|how to|instructions|migrat(e|ing|ion guide)|workaround|proposed|planned|roadmap|will|would|should|could|must|needs? to|if|when|users?|reverts?|reverted|said|says)\b/i;

export const withSingleSpaces = (text: string): string => text.trim().replace(/\s+/g, " ");

const split = (text: string): string[] =>
  withSingleSpaces(text)
    .match(SENTENCE)
    ?.map((each) => each.trim()) ?? [];

function leadOf({ lead }: Block): string {
  const last = split(lead.slice(-LONGEST_SENTENCE)).at(-1) ?? "";
  return /:\**$/.test(last) ? last.replace(/:\**$/, "") : "";
}

export function sentencesOf(blocks: Block[], squashLines: Set<number>): Sentence[] {
  let part = 0;
  return blocks.flatMap((block) => {
    if (squashLines.has(block.line)) part++;
    const lead = leadOf(block);
    const spoken = block.kind !== "code" && block.kind !== "quote" && block.box !== "unticked";
    const here = spoken && !NOT_THIS_PATCH.test(`${block.heading.slice(0, LONGEST_SENTENCE)}\n${lead}`);
    return split(block.text).map((text, index) => ({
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
    lines.flatMap((line, at) => (line.startsWith("* ") && !lines[at - 1] && !lines[at + 1] ? at + 1 : [])),
  );
}
