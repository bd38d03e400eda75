import type { Assertion } from "./assertion.ts";
import type { Clause } from "./clauses.ts";
import { ADD, anyOf, pattern, SUBJECT } from "./grammar.ts";
import { COUNT, countOf } from "./numbers.ts";

const WITNESS = /(?:(?:i |we )?(?:verified|confirmed|checked)(?: that)? |now |locally )?/;
/** Words that leave "the tests" meaning all of them. Any other word makes a subset. */
const WHOLE =
  /(?:(?:all|of|the|our|every|full|whole|entire|complete|existing|unit|automated|local|new and existing|existing and new) ){0,4}/;
const TESTS = /tests|test (?:suites?|cases)|(?<=every |1 )test|suite|specs/;
const WHOLE_COMMAND =
  /`?(?:(?:npm|pnpm|yarn|bun)(?: run)? test|(?:python3? -m |uv run )?pytest(?: -[qv])?|go test \.\/\.\.\.|cargo test(?: --all| --workspace)?|make test|mvn test)`?/;
const STILL = anyOf(
  "are, is, have, has, still, now, all, continues? to, remains?, stays?, (?:were |was )?r[au]ns? and",
);
const PASS = pattern`(?:${STILL} ){0,3}(?:pass(?:es|ed|ing)?|green|succeed(?:s|ed)?|(?:runs?|ran) (?:green|clean(?:ly)?|successfully))`;
const HOW = anyOf(`locally, now, again, successfully, cleanly, as before, as expected, unchanged, with(?:out)? [^.,;(]+,
  including [^.,;(]+, after (?:this|these|the) \\w+, on (?:my machine|this branch), in ~?\\d[\\d.]* ?\\w+`);
const MANNER = pattern`(?: ${HOW}){0,3}`;
const END = /(?= ?(?:$|[.!,;:(—–-]|and ))/;
const NUMBERS = pattern`(?:(?<count>${COUNT})(?:(?:/| of | out of )\k<count>)? )?`;

const TESTS_PASS = [
  pattern`^${WITNESS}${WHOLE}${NUMBERS}${WHOLE}${TESTS}(?: \(\d+\))? ${PASS}${MANNER}${END}`,
  pattern`^${WITNESS}${WHOLE_COMMAND}(?::| [—–→-])? ${NUMBERS}(?:tests )?${PASS}${MANNER}${END}`,
  pattern`^(?:tests|(?:test )?results?|test suite): (?:all )?${NUMBERS}${PASS}${MANNER}${END}`,
  pattern`^${SUBJECT}pass(?:es|ed) ${WHOLE}${NUMBERS}${TESTS}${MANNER}${END}`,
  pattern`^${SUBJECT}ran ${WHOLE}(?:${TESTS}|${WHOLE_COMMAND})(?: locally)?(?:[,;:]| and| [—–-]) (?:they |it |everything |all )?${NUMBERS}${PASS}${MANNER}${END}`,
  pattern`^(?:there are )?(?:no (?:test failures|failing tests|tests? fails?)|everything ${PASS})${MANNER}${END}`,
];
const EXCEPT = anyOf("except(?:ion)?, apart from, aside from, other than, besides, excluding");
const FAILURE = /(?<!\b(?:no|0|zero|without)(?: \w{1,12})? )\bfail|\bpre-?existing\b/i;
const CONDITION = /^,? ?\(?(if|when|once|unless|but)\b/i;
/** "Tests pass: a, b" and "tests pass (TestFoo)" go on to say which ones. */
const NAMES_SOME = /^: \S|^ \((?!\d|all\b|no\b|`?(npm|pytest|go|cargo|make)\b)/i;
/** "New tests: all pass" and "a.test.js: 5 tests pass" are about those tests. */
const ABOUT_SOME = /\bnew\b.*\btests?\b.*: $|[\w-]\.\w{2,3}\b.*: $|^on (main|master|base)\b/i;
const ALL_OF_THEM = /\b(all|every|full|whole|entire)\b|\d(\/| of | out of )\d/i;

export function readTestsPass({ rest, before }: Clause): Assertion[] {
  const found = TESTS_PASS.map((each) => each.exec(rest)).find(Boolean);
  if (!found || ABOUT_SOME.test(before) || EXCEPT.test(before + rest) || FAILURE.test(rest)) return [];
  const [after, saysAll] = [rest.slice(found[0].length), ALL_OF_THEM.test(found[0])];
  if (CONDITION.test(after) || (!saysAll && NAMES_SOME.test(after))) return [];
  const count = found.groups?.count ? countOf(found.groups.count) : undefined;
  return [{ kind: "tests-pass", count, whole: saysAll || count === undefined }];
}

const KIND = anyOf(`new, more, additional, extra, unit, regression, integration, end-to-end, e2e, comprehensive,
  focused, automated, targeted, dedicated, thorough, edge[- ]case, table-driven, parameteri[sz]ed, parametri[sz]ed,
  property(?:-based)?, negative, further, brand-new, passing`);
const NO_TEST = anyOf("files?, helpers?, fixtures?, suites?, util\\w*, jobs?, steps?, scripts?, data, director\\w+");
const SOME_TESTS = pattern`(?<count>${COUNT}) (?:${KIND},? ){0,3}(?:test cases?|tests?(?! ${NO_TEST}))\b`;
const NEW_TESTS = pattern`(?:new|added) (?:${KIND} )?(?:tests|test cases)|(?:${KIND} )?(?:tests|test cases) (?:added|written)`;
const ADDS_TESTS = [
  pattern`^${NEW_TESTS}(?:: | \()(?<count>${COUNT})(?=$|\)|\.$| \()`,
  pattern`^\+${SOME_TESTS}`,
  pattern`^${SUBJECT}(?:${ADD}|wrote|written|include[sd]|comes with) ${SOME_TESTS}`,
  pattern`^(?:with |plus |there are |(?:(?:this|it) is )?(?:covered|backed|verified) (?:by|with) )?(?=\S+ (?:new|additional) )${SOME_TESTS}(?! (?:will|would|should|could|are needed))`,
  pattern`^${SOME_TESTS} (?:(?:were|was|are|is|ha(?:s|ve) been) )?(?:added|written)\b`,
];

/** "Adds `x` and 6 tests": the verb carries over, unless another one came between. */
const AFTER_ADDING = pattern`^${SUBJECT}${ADD} (?:(?! and |, ).)+,? and $`;
const LAST_OBJECT = pattern`^${SOME_TESTS}(?=$|\.| (?:for|covering) )`;

/** With no number, the least that it can mean is one. */
const ADDS_ANY_TESTS = pattern`^${SUBJECT}${ADD} (?:${KIND} ){0,2}tests(?=$|\.| (?:for|covering) )`;

export function readAddsTests({ rest, before }: Clause): Assertion[] {
  if (ADDS_ANY_TESTS.test(rest)) return [{ kind: "adds-tests", count: 1 }];
  const readings = AFTER_ADDING.test(before) ? [...ADDS_TESTS, LAST_OBJECT] : ADDS_TESTS;
  const found = readings.map((each) => each.exec(rest)).find(Boolean);
  const count = countOf(found?.groups?.count ?? "0");
  // "Three test issues" counts something else.
  return count === 1 || (count > 1 && /\b(tests|cases)\b/i.test(found?.[0] ?? ""))
    ? [{ kind: "adds-tests", count }]
    : [];
}
