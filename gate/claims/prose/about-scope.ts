import type { Assertion, Scope } from "./assertion.ts";
import type { Clause } from "./clauses.ts";
import { anyOf, pattern, SUBJECT } from "./grammar.ts";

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
const WORD_FOR: Record<Scope, RegExp> = { docs: /doc/i, tests: /test/i };

export function readOnly({ rest, before }: Clause): Assertion[] {
  const said = before === "" ? ONLY.map((each) => each.exec(rest)?.[0]).find(Boolean) : undefined;
  if (!said) return [];
  return [{ kind: "only", scopes: (["docs", "tests"] as const).filter((scope) => WORD_FOR[scope].test(said)) }];
}
