import type { Assertion, Scope } from "./assertion.ts";
import type { Clause } from "./clauses.ts";
import { anyOf, FILE, isFileName, pattern, SUBJECT, unquoted } from "./grammar.ts";
import { COUNT, countOf } from "./numbers.ts";

const SCOPE = /(?:the )?(?:docs?|documentation|test (?:files|code)|tests?)/;
const SCOPES = pattern`${SCOPE}(?: (?:and|&) ${SCOPE})?`;
const TOUCHES = anyOf("change[sd]?, touch(?:es|ed), update[sd], modifie[sd], affect(?:s|ed)");
const PATCH = anyOf("changes?, patch, pr, update, commit");
const END = /(?=$|[.,;:]| [(—–-])/;

const ONLY = [
  pattern`^only ${SCOPES} (?:(?:are|were|is|was|have|has|have been|has been) )?${TOUCHES}${END}`,
  pattern`^(?:this (?:${PATCH} )?is )?(?:an? )?${SCOPES}(?: changes)?[- ]only(?: ${PATCH})?${END}`,
  pattern`^${SUBJECT}(?:${TOUCHES} only|only ${TOUCHES}) ${SCOPES}${END}`,
];
const ONLY_FILE = [
  pattern`^only (?<file>${FILE}) (?:is|was|has been) ${TOUCHES}\.?$`,
  pattern`^${SUBJECT}(?:${TOUCHES} only|only ${TOUCHES}) (?<file>${FILE})\.?$`,
];
const FOLDER = /`?[\w.-]+\/(?:[\w.-]+\/)*`?/;
const FOLDERS = pattern`(?:files (?:in|under) )?(?<folders>${FOLDER}(?:(?:,|,? and) ${FOLDER}){0,5})`;
const ONLY_FOLDERS = [
  pattern`^only ${FOLDERS} (?:is|are|was|were) ${TOUCHES}\.?$`,
  pattern`^${SUBJECT}(?:${TOUCHES} only|only ${TOUCHES}) ${FOLDERS}\.?$`,
];
/** Read leniently: it leaves room for docs and for tests. */
const NO_CODE = pattern`^(?:there (?:are|is) )?no (?:source |production )?code (?:changes?|(?:is |was )?changed)\.?$`;
const WORD_FOR: Record<Scope, RegExp> = { docs: /doc/i, tests: /test/i };

export function readOnly({ rest, before }: Clause): Assertion[] {
  if (before !== "") return [];
  if (NO_CODE.test(rest)) return [{ kind: "only", scopes: ["docs", "tests"] }];
  const file = unquoted(ONLY_FILE.map((each) => each.exec(rest)?.groups?.file).find(Boolean) ?? "");
  if (isFileName(file)) return [{ kind: "only", scopes: [], file }];
  const folders = ONLY_FOLDERS.map((each) => each.exec(rest)?.groups?.folders).find(Boolean);
  if (folders) return [{ kind: "only", scopes: [], folders: folders.match(/[\w./-]+\//g) ?? [] }];
  const said = ONLY.map((each) => each.exec(rest)?.[0]).find(Boolean);
  if (!said) return [];
  return [{ kind: "only", scopes: (["docs", "tests"] as const).filter((scope) => WORD_FOR[scope].test(said)) }];
}

const FILE_COUNT = pattern`^(?<count>${COUNT}) files? (?:was |were )?changed(?:\.?$|, \d+ (?:insertion|deletion))`;

/** Only a count that stands alone, as in git's own summary: after a label it may be of some part of the patch. */
export function readFileCount({ rest, before }: Clause): Assertion[] {
  const count = /^((in (all|total)|total|overall)[,:] )?$/i.test(before) && FILE_COUNT.exec(rest)?.groups?.count;
  return count ? [{ kind: "changes-files", count: countOf(count) }] : [];
}
