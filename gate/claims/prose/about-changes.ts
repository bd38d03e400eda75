import { ADD } from "./about-tests.ts";
import type { Assertion, Scope } from "./assertion.ts";
import type { Clause } from "./clauses.ts";
import { FILE, isFileName, pattern, SUBJECT, unquoted } from "./grammar.ts";

const REMOVE = /remove[sd]?|delete[sd]?|drop(?:s|ped)?/;
const EDIT = /update[sd]?|modif(?:y|ies|ied)|edit(?:s|ed)?|change[sd]?|rewr(?:ites?|ote)/;
const PLACE =
  /sets?|bump(?:s|ed)?|pin(?:s|ned)?|define[sd]?|declare[sd]?|document(?:s|ed)?|export(?:s|ed)?|register(?:s|ed)?|enable[sd]?|fix(?:es|ed)?/;

const SORT =
  /function|method|class|helper|flag|option|parameter|argument|constant|variable|field|type|module|file|script|endpoint|route|test|setting|property/;
const ARTICLE = pattern`(?:(?:an?|the|new|unused|old|dead|deprecated|missing|optional|obsolete|public|private|${SORT}),? ){0,4}`;
const NAME = pattern`\x60[^\x60]+\x60|${FILE}|[\w.]+(?:\(\))?|/[\w/-]+`;
const THE_FILE = pattern`(?:both )?(?:the )?(?<path>${FILE})`;
const IN_FILE = pattern`(?: ${SORT})? (?:in|to|into|from) ${THE_FILE}`;

const ADDS_OR_REMOVES = pattern`^${SUBJECT}(?:(?<adds>${ADD})|${REMOVE}):? ${ARTICLE}(?<name>${NAME})(?:${IN_FILE})?(?<tail>.*)`;
const RENAMES = pattern`^${SUBJECT}rename[sd]? ${ARTICLE}(?<name>${NAME})(?: ${SORT})? (?:to|→|->) (?<to>${NAME})`;
const EDITS_FILE = pattern`^${SUBJECT}${EDIT}:? ${THE_FILE}(?<tail>.*)`;
const FEW_WORDS =
  /(?:(?!(?:for|of|with|that|by|on|as|when|links?|references?|support|pointers?|paths?) )[^\s,;:]+ ){1,4}?/;
const EDITS_IN_FILE = pattern`^${SUBJECT}(?:${ADD}|${REMOVE}|${EDIT}|${PLACE}) ${FEW_WORDS}(?:in|(?<toward>to|from)) ${THE_FILE}`;
/** After a name, these show that the name itself is the object; "`x` support" or "x.yml parsing" is something else. */
const OBJECT_ENDS = pattern`^(?: ${SORT}s?)?(?:$|[.,;:]| [(—–-]| (?:to|for|with|and|that|which|so|in|from|as|because|entirely|accordingly)\b)`;

/** In backticks, or spelled as only code is: `camelCase`, `snake_case`, a call, a route or a file. */
function codeName(text: string): string | undefined {
  const name = unquoted(text).replace(/\(.*\)$|\.$/, "");
  const spelledAsCode = /^`|\(\)$|^[a-z]{2,}[A-Z][a-z]|\w_\w|^\/\w/.test(text) || isFileName(name);
  return spelledAsCode && /^[\w$@./:#-]*\w\/?$/.test(name) ? name : undefined;
}

function fileName(text: string | undefined): string | undefined {
  return text !== undefined && isFileName(unquoted(text)) ? unquoted(text) : undefined;
}

function readAddsOrRemoves(rest: string): Assertion | undefined {
  const { adds, name: spelled = "", path, tail = "" } = ADDS_OR_REMOVES.exec(rest)?.groups ?? {};
  const name = codeName(spelled);
  if (!name || !(path || OBJECT_ENDS.test(tail))) return undefined;
  // "Adds x.log to the ignore list" and "removes x from the index" are about a list, not about the thing.
  if (!path && (adds ? isFileName(name) && /^ to (the|\S+$)/.test(tail) : / from\b/.test(tail))) return undefined;
  return { kind: adds ? "adds" : "removes", name, path: fileName(path) };
}

function readRenames(rest: string): Assertion | undefined {
  const groups = RENAMES.exec(rest)?.groups ?? {};
  const [name, to] = [codeName(groups.name ?? ""), codeName(groups.to ?? "")];
  return name && to ? { kind: "renames", name, to } : undefined;
}

function readChangesFile(rest: string): Assertion | undefined {
  const groups = (EDITS_FILE.exec(rest) ?? EDITS_IN_FILE.exec(rest))?.groups ?? {};
  const path = fileName(groups.path);
  if (groups.tail !== undefined && !OBJECT_ENDS.test(groups.tail)) return undefined;
  if (groups.toward && !ADDS_OR_REMOVES.test(rest)) return undefined;
  return path ? { kind: "changes-file", path } : undefined;
}

const OPENS_WITH_CHANGE = pattern`^${SUBJECT}(?:${ADD}|${REMOVE}|${EDIT}|${PLACE}|rename[sd]?|replace[sd]?|move[sd]?|refactor(?:s|ed)?|reads?|makes?)\b`;

/** "The hook runs and removes `x`" tells what code does, so a later clause counts only in a list of changes. */
export function readChange({ rest, before }: Clause): Assertion[] {
  if (before !== "" && (!OPENS_WITH_CHANGE.test(before) || /\b(that|to \w+ \w+.* and) /.test(before))) return [];
  const assertion = readAddsOrRemoves(rest) ?? readRenames(rest) ?? readChangesFile(rest);
  return assertion ? [assertion] : [];
}

const SCOPE = /docs?|documentation|tests?|test (?:files|code)/;
const SCOPES = pattern`(?:the )?${SCOPE}(?: (?:and|&) (?:the )?${SCOPE})?`;
const ONLY = pattern`^(?:${pattern`only ${SCOPES} (?:(?:are|were|is|was|have|has) )?(?:changed?|touched|modified|affected)`}|${pattern`(?:this is )?(?:an? )?${SCOPES}[- ]only(?: (?:change|patch|pr|update|commit)s?)?`}|${pattern`${SUBJECT}(?:only (?:change|touche|update)[sd]|(?:change|touche|update)[sd] only) ${SCOPES}`}|${pattern`${SCOPES} changes only`})(?=$|[.,;:]| [(—–-])`;

export function readOnly({ rest, before }: Clause): Assertion[] {
  const said = before === "" ? ONLY.exec(rest)?.[0].toLowerCase() : undefined;
  const scopes = (["docs", "tests"] as Scope[]).filter((scope) => said?.includes(scope.slice(0, -1)));
  return scopes.length > 0 ? [{ kind: "only", scopes }] : [];
}
