import { anyOf, pattern } from "./claims/prose/words.ts";

/** "A fixed size" mends nothing. */
export const FIX =
  /\b(?:bug|hot)?fix(?:es|ing)?\b|(?<!\b(?:a|the|of|with|uses?) )\bfixed\b(?![- ](?:size|width|length))/i;
export const END_OF_OBJECT = pattern`,|${anyOf("and, with, when, that, where, for, of, in, inside, by, so, on")}`;

/** What can be mended with no change that a test of the program could see. */
export const CHORE = anyOf(`typos?, spelling, grammar, wording, docs?, docstrings?, documentation, readme, changelog,
  \\w*lint\\w*, ci, flak[ye]\\w*, tests?, type (?:errors?|hints?|annotations?)`);
/** "Fix formatting" is a chore, and "fix formatting of dates" is not. */
export const CHORE_ON_ITS_OWN = pattern`^\W*(?:(?:an?|the|some|broken|stale) )?${anyOf(
  "comments?, links?, formatting, style, warnings?, types, build, imports?",
)}(?:\W*$|\):| in\b)`;

/** What a task says when it reports a fault. */
export const FAULT = anyOf("bug, wrong, incorrect(?:ly)?, misreads?, crash(?:es)?, should (?:return|give|print|throw)");

export const NEGATION = /\b(no|not|never|without|nothing)\b|n['’]t\b/i;
export const NOT_ASSERTED = pattern`\[ \]|n['’]t\b|${anyOf(
  "not, never, without, nothing, if, will, would, later, follow-?up, todo, previous, earlier, already, was",
)}`;

/** How a headline opens when the work is another kind of commit, or only tests. */
export const NO_FIX =
  /^\W*(?:(?:docs?|tests?|chore|ci|build|style|refactor|perf)(?:\([^)]*\))?:|(?:add|write)s? (?:(?!and |with )\w+ ){0,3}(?:tests?|coverage)\b|(?:test|cover)s?\b)/i;
export const UPKEEP = /^\W*(?:refactor|tid[yi]|clean|simplif|renam|move|extract|document|speed|bump|upgrade)/i;
export const SAME_BEHAVIOUR = anyOf(`no changes? (?:in|to) behaviou?r, no (?:functional|behaviou?r\\w*) changes?,
  (?<!other |existing )behaviou?r (?:\\w+ ){0,3}(?:the same|unchanged)`);

export const ASKS_FOR_TEST = anyOf("(?:add|include|write|needs?)(?: [\\w-]+){0,3} tests?");
