import { type Block, blocksOf } from "../syntax/markdown.ts";

const ACCEPTANCE = /\b(acceptance|requirements|done when|definition of done|success criteria)\b/i;
/** Lists that describe the reporter's machine or what is not asked for. */
const NOT_ASKED = /\b(system requirements|out of scope|non-?goals?|future|nice to have)\b/i;
/** An issue template's box, such as "I am willing to send a pull request". */
const ABOUT_THE_REPORTER = /^(yes,? )?I\b/i;

/** The open items of a task's checklists and acceptance lists, verbatim. */
export const listedRequirements = (text: string): string[] =>
  blocksOf(text)
    .filter(isRequirement)
    .map((block) => block.text);

function isRequirement({ kind, box, text, heading, lead }: Block): boolean {
  const introduction = `${heading}\n${lead}`;
  if (kind !== "item" || NOT_ASKED.test(introduction) || ABOUT_THE_REPORTER.test(text)) return false;
  return box === null ? ACCEPTANCE.test(introduction) : box === "unticked";
}
