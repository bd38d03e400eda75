import { derived } from "../../derived.ts";
import type { Submission } from "../../schema/submission.ts";
import type { Task } from "../../schema/task.ts";
import { taskText } from "../../schema/task-text.ts";
import { markOf } from "./hash.ts";
import { conceptOf, FILLER, stem, WANTS_LESS, WANTS_MORE } from "./vocabulary.ts";

/** A term is its kind and a hash. A name in the code says where, not what, so it weighs least. */
const WEIGHTS: Record<string, number> = { t: 3, v: 2, b: 1, n: 0.5 };
const KINDS = { title: "t", value: "v", body: "b", name: "n" } as const;
const MORE = "+";
const LESS = "-";
const MAX_TERMS = 48;
/** So many shared terms outweigh one that differs. */
const AMPLE = 5;
const READ_LENGTH = 4000;

const BOILERPLATE = /<!--[\s\S]*?(?:-->|(?![\s\S]))|^(?:allow|co-authored-by|signed-off-by):.*|https?:\/\/\S+|#\d+/gim;
const WORD = /\d[\p{L}\p{N}]*(?:\.\d[\p{L}\p{N}]*)*|\p{L}[\p{L}\p{N}_]*(?:[./]\p{L}[\p{L}\p{N}_]+)*/gu;
/** "Upload without a limit" asks for no less uploading. */
const QUALIFIERS = new Set(["never", "without"]);
const CODE_NAME = /\p{Ll}\p{Lu}\p{Ll}|[_./]/u;
const NEGATED = /\b(not|never|no longer|don't|shouldn't|mustn't)\s+(\w+\s+)?$/i;

const SWITCHED = /^(?:turn|switch)\s+(?:\S+\s+){0,4}?(on|off)\b/i;
const FORBIDS = /^(do not|don't|never)\b|\b(should|must)(n't| not| never| no longer)\b/i;

function directionOf(title: string): string | null {
  const switched = SWITCHED.exec(title)?.[1]?.toLowerCase();
  if (switched) return switched === "on" ? MORE : LESS;
  for (const { 0: word, index } of title.matchAll(WORD)) {
    const root = stem(word.toLowerCase());
    if (QUALIFIERS.has(root) || !(WANTS_MORE.has(root) || WANTS_LESS.has(root))) continue;
    // "Does not accept X" is a complaint, and asks for the same as "accept X".
    const before = title.slice(0, index);
    const negated = NEGATED.test(before) && !/\b(does|is|are|can)\s+not\b/i.test(before);
    return WANTS_MORE.has(root) !== negated ? MORE : LESS;
  }
  return FORBIDS.test(title) ? LESS : null;
}

function termOf(word: string, inTitle: boolean): [kind: string, text: string] | null {
  if (/^\d/.test(word)) return [KINDS.value, word.toLowerCase()];
  if (CODE_NAME.test(word)) return [KINDS.name, word.toLowerCase().replaceAll("_", "")];
  const root = stem(word.toLowerCase());
  if (FILLER.has(root) || WANTS_MORE.has(root) || WANTS_LESS.has(root)) return null;
  return [inTitle ? KINDS.title : KINDS.body, conceptOf(root)];
}

/** The terms of a request, whose first line is its title. */
export function termsOf(request: string): string[] {
  const text = request.replace(BOILERPLATE, " ").trim().slice(0, READ_LENGTH);
  const title = text.split(/\n|(?<=[.!?])\s/, 1)[0] ?? "";
  const terms = new Map<string, string>();
  for (const { 0: word, index } of text.matchAll(WORD)) {
    const [kind, term] = termOf(word, index < title.length) ?? [];
    if (term && !terms.has(term) && terms.size < MAX_TERMS) terms.set(term, kind + markOf(term));
  }
  const direction = directionOf(title);
  return [...terms.values(), ...(direction ? [direction] : [])];
}

export const termsOfTask = (task: Task): string[] => termsOf(taskText(task));

export const objectiveOf = derived(({ task, description }: Submission): string[] =>
  task ? termsOfTask(task) : termsOf(description),
);

/** The hashes alone, by which objectives are looked up. */
export const keysOf = (terms: string[]): string[] => terms.map((term) => term.slice(1)).filter(Boolean);

const ofKind = (terms: string[], kind: string): string[] => terms.filter((term) => term.startsWith(kind));
const weightOf = (terms: string[]): number => terms.reduce((sum, term) => sum + (WEIGHTS[term.charAt(0)] ?? 0), 0);

function foundIn(terms: string[], other: string[]): string[] {
  const keys = new Set(keysOf(other));
  return terms.filter((term) => keys.has(term.slice(1)));
}

const coverage = (terms: string[], other: string[]): number => weightOf(foundIn(terms, other)) / (weightOf(terms) || 1);

/** Both name things of this kind, and none of the same. */
const differIn = (kind: string, a: string[], b: string[]): boolean =>
  ofKind(a, kind).length > 0 && ofKind(b, kind).length > 0 && foundIn(ofKind(a, kind), b).length === 0;

export function sameObjective(earlier: string[], later: string[]): boolean {
  const opposed = [MORE, LESS].every((way) => earlier.includes(way) !== later.includes(way));
  if (opposed) return false;
  const shared = foundIn(earlier, later);
  const goals = shared.length - ofKind(shared, KINDS.name).length;
  // One term is enough only with a direction: "add telemetry" is an objective, and "fix a typo" is not.
  const saysOneThing = [earlier, later].every((terms) => terms.length === 2 && keysOf(terms).length === 1);
  if (goals === 0 || (shared.length < 2 && !saysOneThing)) return false;
  if (goals < AMPLE && differIn(KINDS.name, earlier, later)) return false;
  // "Delete the flaky tests" and "Fix the flaky tests" are about the same thing, and want different ends.
  if (goals < AMPLE && earlier.includes(LESS) !== later.includes(LESS)) return false;
  const [back, forth] = [coverage(earlier, later), coverage(later, earlier)];
  const headlines = [coverage(ofKind(earlier, KINDS.title), later), coverage(ofKind(later, KINDS.title), earlier)];
  const titles = headlines.reduce((sum, share) => sum + share);
  // "Support YAML files" and "Support TOML files": each title has a word of its own, and little else is shared.
  const swapsSubject = goals < AMPLE && headlines.every((share) => share < 1);
  const reworded = (back + forth) / 2 >= (goals < AMPLE ? 0.72 : 0.6) && titles >= 1;
  const sameHeadline = goals >= 3 && titles >= 1.6;
  const sameExample = ofKind(shared, KINDS.value).length >= 2 && goals >= 3 && titles >= 0.8 && back + forth >= 1;
  const paddedOrSplit = goals >= 3 && Math.max(back, forth) >= 0.9;
  return ((reworded || sameHeadline) && !swapsSubject) || sameExample || paddedOrSplit;
}
