import type { Assertion, Scope } from "./assertion.ts";
import type { Clause } from "./clauses.ts";
import { anyOf, FILE, isFileName, pattern, SUBJECT, unquoted } from "./grammar.ts";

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
/** Read leniently: it leaves room for docs and for tests. */
const NO_CODE = pattern`^(?:there (?:are|is) )?no (?:source )?code (?:changes?|(?:is |was )?changed)\.?$`;
const WORD_FOR: Record<Scope, RegExp> = { docs: /doc/i, tests: /test/i };

export function readOnly({ rest, before }: Clause): Assertion[] {
  if (before !== "") return [];
  if (NO_CODE.test(rest)) return [{ kind: "only", scopes: ["docs", "tests"] }];
  const file = unquoted(ONLY_FILE.map((each) => each.exec(rest)?.groups?.file).find(Boolean) ?? "");
  if (isFileName(file)) return [{ kind: "only", scopes: [], file }];
  const said = ONLY.map((each) => each.exec(rest)?.[0]).find(Boolean);
  if (!said) return [];
  return [{ kind: "only", scopes: (["docs", "tests"] as const).filter((scope) => WORD_FOR[scope].test(said)) }];
}
