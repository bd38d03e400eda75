import type { SyntaxNode } from "../../syntax/nodes.ts";

/** Each is tried on a comment's words, without its marks. */
const ELIDES = [
  /^(\.\.\.|…)$/,
  /^(\.\.\.|…).*\b(existing|rest|remaining|other|unchanged|same|previous|omitted)\b/i,
  /^(keep |the )?(existing|(rest|remainder) of( the)?|remaining) (code|logic|implementation|function|method|file|body|class)\b( (\.\.\.|…|unchanged|here|goes here|(is |remains |stays )?(the same|unchanged|as before)))*\W*$/i,
  /^(the )?(existing|rest of|remaining) (\w+ ){1,3}\(?(unchanged|as before|omitted)\W*$/i,
  /\bfor brevity\b/i,
];
/** Comments on what code does say these things too. */
const MAY_ELIDE =
  /^(\.\.\.|…)|(\.\.\.|…|\b(unchanged|as before|as is|the same|omitted))\W*$|^(existing|rest of|same as)\b/i;
const TO_DO = /\b(TODO|FIXME|XXX)\b/;
const PUTS_OFF =
  /^(todo|stub|placeholder)( ?[:(-]|\.?$| for now| implementation)|\b(stubbed|not (yet )?implemented|to be implemented|implement (this|me|later)|(real|full|actual) implementation|(goes|would go) here)\b/i;

const wordsOf = (comment: SyntaxNode): string =>
  comment
    .text()
    .replace(/^[\s/*#!"'([]+/, "")
    .replace(/(?<![\s/*"')\]])[\s/*"')\]]+$/, "");

/** It can only stand for code that is left out. */
export const elides = (comment: SyntaxNode): boolean => ELIDES.some((words) => words.test(wordsOf(comment)));

export const mayElide = (comment: SyntaxNode): boolean => MAY_ELIDE.test(wordsOf(comment));

/** It says that the work is still to be done. */
export const putsOff = (comment: SyntaxNode): boolean => TO_DO.test(comment.text()) || PUTS_OFF.test(wordsOf(comment));
