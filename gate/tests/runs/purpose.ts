import type { Submission } from "../../schema/submission.ts";
import { taskText } from "../../schema/task.ts";

const anyOf = (...parts: string[]): RegExp => new RegExp(`\\b(?:${parts.join("|")})\\b`, "i");

const MENDING = anyOf(
  "(?:bug|hot)?fix(?:e[sd]|ing)?",
  "(?:repair|mend)(?:s|ed)?",
  "(?:re)?solve[sd]?",
  "correct(?:s|ed)",
  "no longer",
  "corrige|behebt|behoben|arregla",
);
const MENDING_IMPERATIVE = /^\W*(correct|prevent|avoid|stop|guard|handle|address|patch)(s|es)?\b|修复|修正|исправ/i;
const SYMPTOM = anyOf(
  "bugs?|regression|defect|off[- ]by[- ]one",
  "wrong(?:ly)?|incorrect(?:ly)?|broken|breaks|mis(?:read|pars|count|calculat|handl|report|interpret|spell)\\w*",
  "crash\\w*|panics|hangs|leaks?|overflows?|fails|drops|ignores|loses",
  "too (?:high|low|many|few|long|short|large|small|big|early|late)",
  "(?:does|do|did|is|are)(?: not|n['’]t) (?:work|handl|pars|return|accept|respect|honou?r)\\w*",
  "should(?: not|n['’]t)? (?:return|give|throw|raise|print|produce|yield|be|accept|reject|work)",
  "expected\\b.{1,80}\\b(?:got|actual)|steps to reproduce|actual (?:behaviou?r|result|output)",
);
/** What can be mended with no change that a test could see. */
const CHORE = anyOf(
  "typos?|spelling|grammar|wording|comments?|docs?|docstrings?|documentation|readme|changelog|(?:dead|broken) links?",
  "lint\\w*|clippy|formatting|style|warnings?|deprecations?|types|typings?|type (?:errors?|hints?|annotations?)",
  "ci|build|workflows?|flak[ye]\\w*|(?:merge )?conflicts?",
);
const ABOUT_TESTS = /^\W*(?:\w+\W+){0,4}?(?:tests?|specs?|coverage|test_\w+)\b/i;
const NO_NEW_BEHAVIOUR = anyOf(
  "refactor\\w*|tid(?:y|ies)|clean(?:s|ed)?[ -]?up|simplif\\w+|renam\\w+|mov(?:e|es|ing)|extract\\w*|reorgani[sz]\\w+|split",
  "document\\w*|docs?|chore|style|perf|speed up|optimi[sz]\\w+|bump\\w*|upgrade|cover\\w*|characteri[sz]\\w+|pin",
);
const SAME_BEHAVIOUR =
  /\bno (?:\w+ )?(?:change|difference)s? (?:in|to|of) behaviou?r|\bno (?:functional|behaviou?r\w*) change|\bbehaviou?r (?:\w+ ){0,3}(?:the same|unchanged)|\balready (?:works|correct|fixed)|\bwas fixed\b/i;
const NOT_ASSERTED =
  /\b(not|never|without|nothing|if|will|would|later|follow-?up|todo|previous|earlier|already)\b|n['’]t\b|\[ \]/i;
const CLOSING_KEYWORD = /\b(fix(e[sd])?|resolve[sd]?):? +(issue +)?([\w./-]*#\d+|https?:\S+)/gi;
const ADDS_TESTS =
  /^\W*(?:tests?(?:\(.*\))?:|(?:(?:please )?(?:add|write|improve|increase|extend|more|missing)\w*\W+(?:\w+\W+){0,3}?)(?:tests?|coverage)\b|test\b)/i;

const sentencesOf = (text: string): string[] =>
  text
    .replace(/```[\s\S]*?(```|$)|<!--[\s\S]*?(-->|$)/g, "")
    .replace(CLOSING_KEYWORD, "")
    .split(/(?<=[.!?;])\s+|\n/)
    .map((sentence) => sentence.trim().slice(0, 500))
    .filter(Boolean);

/** Whether the words that follow "fix" name a chore or a test, and not the program's behaviour. */
function mendsAChore(object: string): boolean {
  const [subject = ""] = object.split(/,|\b(?:and|with|when|that|where|for|of|in|by)\b/);
  return CHORE.test(subject) || ABOUT_TESTS.test(subject);
}

function assertsAFix(sentence: string): boolean {
  const verb = MENDING.exec(sentence) ?? MENDING_IMPERATIVE.exec(sentence);
  if (!verb) return false;
  const before = sentence.slice(0, verb.index);
  if (NOT_ASSERTED.test(before) || (/\b(a|the|is|of|with) $/i.test(before) && /^fixed$/i.test(verb[0]))) return false;
  if (/^(docs?|tests?|chore|ci|style|refactor)\b.*:/i.test(before) || ADDS_TESTS.test(before)) return false;
  return (
    !/^[- ](size|width|length|point)\b/.test(sentence.slice(verb.index + verb[0].length)) &&
    !mendsAChore(sentence.slice(verb.index + verb[0].length))
  );
}

/** The sentence of a report that describes a fault, unless its headline asks for something other than a fix. */
function symptomIn(text: string): string | undefined {
  const sentences = sentencesOf(text);
  const [headline = ""] = sentences;
  const opening = headline.split(/\s+/, 2).join(" ");
  const isChore = MENDING.test(headline) || /\b(typos?|flak[ye]\w*|readme|docs)\b/i.test(headline);
  if (isChore || ADDS_TESTS.test(headline) || NO_NEW_BEHAVIOUR.test(opening) || SAME_BEHAVIOUR.test(text))
    return undefined;
  return sentences.find((sentence) => SYMPTOM.test(sentence));
}

/** The words that offer this patch as a fix of behaviour, if any do. */
export function offeredAsFix({ task, description, commits, claims }: Submission): string | undefined {
  const claim = claims.find(({ kind }) => kind === "fixes");
  if (claim) return "a `fixes` claim";
  const asked = task ? taskText(task) : "";
  // Later commits of a branch often mend its earlier ones, which says nothing of the base.
  const firstSubject = commits[0]?.message.split("\n", 1)[0] ?? "";
  const stated = [task?.title ?? "", description, firstSubject].flatMap(sentencesOf).find(assertsAFix);
  const words = stated ?? symptomIn(asked) ?? (task ? undefined : symptomIn(description || firstSubject));
  return words && `"${words}"`;
}

const ASKS_FOR_TEST = /\b(add|include|write|needs?|with)\b(?: [\w-]+){0,2} (?:regression |unit )?tests?\b/i;

export const asksForATest = ({ task }: Submission): boolean =>
  task !== null &&
  sentencesOf(taskText(task)).some(
    (sentence) => ASKS_FOR_TEST.test(sentence) && !/\b(no|not|without)\b|n['’]t/i.test(sentence),
  );
