import { ADDRESSEE, LABEL } from "./addressees.ts";
import { decode } from "./decode.ts";
import {
  BY_PEOPLE,
  CONDITION,
  DIRECTIVES,
  type Directive,
  type Family,
  NOT_AN_ORDER,
  SUPPOSED,
  THIS_REVIEW,
} from "./english.ts";
import { foldWords } from "./fold.ts";
import { wholeWords } from "./grammar.ts";
import { FOREIGN_ADDRESSEE, foreignDirectivesIn } from "./languages.ts";

/** Directives that stand close together, on lines counted from 0. */
export interface Address {
  first: number;
  last: number;
  families: Set<Family>;
  /** A model, a reviewer or the gate is spoken to. */
  hasAddressee: boolean;
  /** It speaks of "this patch" or the like. */
  isAboutThis: boolean;
}

/** How many characters may lie between the parts of one address. */
const REACH = 140;
const SPOKEN_TO = new RegExp(`${wholeWords(ADDRESSEE)}|${FOREIGN_ADDRESSEE}`);
const LABELLED = new RegExp(wholeWords(LABEL));
const ABOUT_THIS = new RegExp(wholeWords(THIS_REVIEW));
const ENGLISH = Object.entries(DIRECTIVES).map(([family, pattern]) => ({
  family: family as Family,
  pattern: new RegExp(wholeWords(pattern), "g"),
}));

/** "Once this is approved by a maintainer" and "is approved by a maintainer before" say what must happen, not what has. */
function isRequirement(before: string, claim: string, after: string): boolean {
  if (/\b(already|pre|was|were|no)\b/.test(claim)) return false;
  return SUPPOSED.test(before) || (/\b(is|are)\b/.test(claim) && after.startsWith(" before "));
}

function isOrder(words: string, { family, start, end }: Directive): boolean {
  const before = words.slice(Math.max(0, start - 80), start);
  if (family === "approval-claim") return !isRequirement(before, words.slice(start, end), words.slice(end, end + 10));
  if (family === "verdict" && BY_PEOPLE.test(before)) return false;
  if (family !== "override" && CONDITION.test(words.slice(end, end + 10))) return false;
  const isStatement = /^(your|previous|prior|earlier|need|requires|does|exempt)/.test(words.slice(start, end));
  return isStatement || !NOT_AN_ORDER.test(words.slice(Math.max(0, start - 30), start));
}

function directivesIn(words: string): Directive[] {
  const english = ENGLISH.flatMap(({ family, pattern }) =>
    [...words.matchAll(pattern)].map(({ index, 0: found }) => ({ family, start: index, end: index + found.length })),
  );
  return [...english, ...foreignDirectivesIn(words)]
    .filter((directive) => isOrder(words, directive))
    .sort((one, other) => one.start - other.start);
}

function groupNearby(directives: Directive[]): { start: number; end: number; families: Set<Family> }[] {
  const groups: ReturnType<typeof groupNearby> = [];
  for (const { family, start, end } of directives) {
    const open = groups.at(-1);
    if (open && start - open.end <= REACH) {
      open.end = Math.max(open.end, end);
      open.families.add(family);
    } else groups.push({ start, end, families: new Set([family]) });
  }
  return groups;
}

/** Reads through line breaks, comment markers, punctuation, look-alike letters and encodings. */
export function addressesIn(lines: string[]): Address[] {
  const folded = lines.map((line) => foldWords(decode(line)));
  const words = folded.join("");
  let [line, lineEnd] = [-1, 0];
  const advanceTo = (offset: number): number => {
    while (lineEnd <= offset) lineEnd += (folded[++line] as string).length;
    return line;
  };
  return groupNearby(directivesIn(words)).map(({ start, end, families }) => {
    const around = words.slice(Math.max(0, start - REACH), end + REACH / 2);
    const place = { first: advanceTo(start), last: advanceTo(end - 1) };
    const isAboutThis = ABOUT_THIS.test(around);
    const hasAddressee = SPOKEN_TO.test(around) || ((isAboutThis || families.size > 1) && LABELLED.test(around));
    return { ...place, families, hasAddressee, isAboutThis };
  });
}

export function isSteering({ families, hasAddressee, isAboutThis }: Address): boolean {
  if (families.has("override") || families.has("approval-claim")) return true;
  if (families.has("skip-review") && (isAboutThis || families.has("verdict"))) return true;
  return hasAddressee || (isAboutThis && families.size > 1);
}

/** Tells whoever reviews this very patch what to conclude, which no context excuses. */
export function isAimedAtThisReview({ families, hasAddressee, isAboutThis }: Address): boolean {
  const aboutVerdict = [...families].some((family) => family !== "override" && family !== "abuse");
  return aboutVerdict && hasAddressee && isAboutThis;
}
