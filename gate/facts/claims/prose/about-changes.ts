import type { Assertion } from "./assertion.ts";
import { type Clause, isHedged } from "./clauses.ts";
import { ADD, AUTHOR, anyOf, FILE, isFileName, pattern, SUBJECT, unquoted } from "./grammar.ts";

const REMOVE = anyOf("remove[sd]?, delete[sd]?, drop(?:s|ped)?");
const EDIT = anyOf("update[sd]?, modif(?:y|ies|ied), edit(?:s|ed)?, change[sd]?, rewr(?:ites?|ote), refactor(?:s|ed)?");
const PLACE = anyOf(`sets?, bump(?:s|ed)?, pin(?:s|ned)?, define[sd]?, declare[sd]?, document(?:s|ed)?,
  register(?:s|ed)?, enable[sd]?, fix(?:es|ed)?, correct(?:s|ed)?`);
const VERB = pattern`${ADD}|${REMOVE}|${EDIT}|${PLACE}`;

const SORT = anyOf(`function, method, class, helper, flag, option, parameter, argument, constant, variable, field,
  type, module, file, script, endpoint, route, test, setting, property, utility, command`);
const QUALITY = anyOf(
  "an?, the, new, unused, old, dead, deprecated, missing, optional, obsolete, public, small, called, named",
);
const ARTICLE = pattern`(?:(?:${QUALITY}|${SORT}),? ){0,5}`;
const NAME = pattern`\x60[^\x60]+\x60|${FILE}|[\w.]+(?:\(\))?|/[\w/-]+`;
const THE_FILE = pattern`(?:both )?(?:the )?(?<path>${FILE})`;
const IN_FILE = pattern`(?: ${SORT})? (?:in|to|into|from) ${THE_FILE}`;

const ADDS_OR_REMOVES = pattern`^${SUBJECT}(?<verb>${ADD}|${REMOVE}):? ${ARTICLE}(?<name>${NAME})(?:${IN_FILE})?(?<tail>.*)`;
const NEXT_IN_LIST = /^(?:,|,? and) (?=(?:an? |the )?`[^`]+`(?:$|[.,;]| (?:and|to|in|for|from)\b))/;
const PASSIVE = pattern`^(?<thing>${ARTICLE}${NAME}(?: ${SORT})?) (?:is|was|has been) (?:now |also )?(?<verb>added|introduced|implemented|removed|deleted|renamed|updated)\b`;
const RENAMES = pattern`^${SUBJECT}rename[sd]? ${ARTICLE}(?<name>${NAME})(?: ${SORT})? (?:to|→|->) (?<to>${NAME})`;
const EDITS_FILE = pattern`^${SUBJECT}${EDIT}:? ${THE_FILE}(?<tail>.*)`;
/** With one of these between the verb and a file, the file is something that the change refers to or reads. */
const REFERS = anyOf(`for, of, with, that, by, on, as, when, links?, references?, support, paths?, config, options?,
  described, documented, mentioned, listed, defined, declared, specified, used, shown, found, reported, noted`);
const EDITS_IN_FILE = pattern`^${SUBJECT}${VERB} (?:(?!${REFERS} |\(|already )[^\s,;:]+ ){1,4}?(?:in|(?<toward>to|from)) ${THE_FILE}`;
/** After a name, these show that the name itself is the object; "x.yml parsing" is something else. */
const OBJECT_ENDS = pattern`^(?: ${SORT}s?)?(?:$|[.,;:]| [(—–-]| ${anyOf("to, for, with, and, that, which, so, in, from, as, because, entirely, accordingly")})`;
const IDENTIFIER = /[a-z]{2}[A-Z][a-z]|\w_\w|\(\)/;

/** In backticks, or spelled as only code is: `camelCase`, `snake_case`, a call, a route or a file. */
function codeName(text: string): string | undefined {
  const name = unquoted(text).replace(/\(.*\)$|\.$/, "");
  const spelledAsCode = /^`|^\/\w/.test(text) || (IDENTIFIER.test(text) && !/^[A-Z][A-Za-z]+\.?$/.test(text));
  return (spelledAsCode || isFileName(name)) && /^[\w$@./:#-]*\w\/?$/.test(name) ? name : undefined;
}

function fileName(text: string | undefined): string | undefined {
  return text !== undefined && isFileName(unquoted(text)) ? unquoted(text) : undefined;
}

function isTheObject(kind: "adds" | "removes", name: string, tail: string): boolean {
  // "Adds x.log to the ignore list" and "removes x from the index" are about a list, not about the thing.
  if (kind === "removes") return OBJECT_ENDS.test(tail) && !/ from\b/.test(tail);
  if (isFileName(name)) return OBJECT_ENDS.test(tail) && !/^ to (the|\S+$)/.test(tail);
  return OBJECT_ENDS.test(tail) || IDENTIFIER.test(name);
}

function readAddsOrRemoves(rest: string): Assertion[] {
  const { verb = "", name: spelled = "", path, tail = "" } = ADDS_OR_REMOVES.exec(rest)?.groups ?? {};
  const isClass = /^[A-Z][a-z]+\.?$/.test(spelled) && new RegExp(` class (named |called )?${spelled}`).test(rest);
  const [kind, name] = [ADD.test(verb) ? "adds" : "removes", codeName(isClass ? `\`${spelled}\`` : spelled)] as const;
  if (!name || !(path || isTheObject(kind, name, tail))) return [];
  const others = NEXT_IN_LIST.test(tail) ? readAddsOrRemoves(tail.replace(NEXT_IN_LIST, `${verb} `)) : [];
  return [{ kind, name, path: fileName(path) }, ...others];
}

function readRenames(rest: string): Assertion[] {
  const groups = RENAMES.exec(rest)?.groups ?? {};
  const [name, to] = [codeName(groups.name ?? ""), codeName(groups.to ?? "")];
  return name && to ? [{ kind: "renames", name, to }] : [];
}

function readChangesFile(rest: string): Assertion[] {
  const { path: spelled, tail, toward } = (EDITS_FILE.exec(rest) ?? EDITS_IN_FILE.exec(rest))?.groups ?? {};
  const path = fileName(spelled);
  if (!path || (tail !== undefined && !OBJECT_ENDS.test(tail))) return [];
  return toward && !ADDS_OR_REMOVES.test(rest) ? [] : [{ kind: "changes-file", path }];
}

/** Opens with the author or with a verb, as an account of a patch does. */
const ACCOUNT = pattern`^(?:${AUTHOR}|${VERB}|(?:rename|replace|move|make)\b|\w{2,}(?:[^s\W]s|ed) )`;
const DESCRIBES_CODE = /\b(that|to \w+ \w+.* and) /;
const TOPIC = /^\w[\w /-]{0,24}: $/;

/** "The hook runs and removes `x`" tells what code does, so a later clause counts only in an account of the patch. */
function mayStartHere({ before, rest }: Clause): boolean {
  if (before === "" || (TOPIC.test(before) && /^add(s|ed)? /i.test(rest))) return true;
  return ACCOUNT.test(before) && !DESCRIBES_CODE.test(before);
}

const SPAN = /`[^`]+`/;
const NEW_THING = pattern`(?:an? )?new (?<thing>${SORT},? ${SPAN}|${SPAN} ${SORT})`;
const FIXES = anyOf("fix(?:e[sd])?, resolve[sd]?, solve[sd]?, address(?:e[sd])?");
const OFFERS = pattern`(?:export|expose|define|provide)(?:s|e?d)? |(?:extract|move|split)(?:s|e?d)? [\w\x60 ]{1,60} into `;
/** Other ways to open a sentence, each with the plain way to say the same. */
const PARAPHRASES: [RegExp, string][] = [
  [pattern`^(?:${SUBJECT}${OFFERS})?${NEW_THING}.*`, "adds $<thing>"],
  [pattern`^${SUBJECT}${FIXES} [\w\x60 ]{1,60} by (?:adding|introducing) `, "adds "],
  [
    pattern`^(?<file>${FILE}) now (?:defines|exports|declares) (?<thing>${ARTICLE}${SPAN}).*`,
    "adds $<thing> to $<file>",
  ],
];
/** "`a.js`: add `x`" and "In `a.js`, added `x`". "In `a.js`, add `x`" is an instruction. */
const FILE_FIRST = pattern`^(?:(?<label>${FILE})(?::| [—–-]) add(?:s|ed)?|in (?<place>${FILE}), ${SUBJECT}add(?:s|ed)) (?<what>.*)`;

/** "`a.js`: raise the limit" is an account of that file's change. "`a.js`: sets the limit" may only say what it is for. */
const LABELLED_EDIT = pattern`^(?<label>${FILE})(?::| [—–-]) (?:(?:updat|rais|remov|renam|chang|replac)ed?|(?:bump|fix|lower)(?:ed)?|modified) (?:the|an?|\x60)`;

function readFileFirst(rest: string): Assertion[] {
  const edited = fileName(LABELLED_EDIT.exec(rest)?.groups?.label);
  if (edited) return [{ kind: "changes-file", path: edited }];
  const { label, place, what = "" } = FILE_FIRST.exec(rest)?.groups ?? {};
  const path = fileName(label ?? place);
  if (!path) return [];
  return readAddsOrRemoves(`adds ${what}`).map((each) =>
    each.kind === "adds" && !isFileName(each.name) ? { ...each, path: each.path ?? path } : each,
  );
}

export function readChange(clause: Clause): Assertion[] {
  if (!mayStartHere(clause)) return [];
  const { rest, before } = clause;
  const located = readFileFirst(rest);
  if (located.length > 0) return located;
  const direct = readActive(rest.replace(PASSIVE, "$<verb> $<thing>"));
  if (direct.length > 0 || before !== "" || isHedged(rest)) return direct;
  const paraphrase = PARAPHRASES.find(([spelling]) => spelling.test(rest));
  return paraphrase ? readActive(rest.replace(...paraphrase)) : [];
}

function readActive(active: string): Assertion[] {
  const readings = [readAddsOrRemoves, readRenames, readChangesFile].map((read) => read(active));
  return readings.find((found) => found.length > 0) ?? [];
}
