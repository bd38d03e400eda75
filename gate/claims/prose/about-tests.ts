import type { Assertion } from "./assertion.ts";
import { type Clause, isHedged } from "./clauses.ts";
import { COUNT, countOf, pattern, SUBJECT } from "./grammar.ts";

const WITNESS = /(?:(?:i |we )?(?:verified|confirmed|checked)(?: that)? |now |locally )?/;
/** Words that leave "the tests" meaning all of them. Any other word makes a subset. */
const WHOLE =
  /(?:(?:all|of|the|our|every|full|whole|entire|complete|existing|unit|automated|local|new and existing|existing and new) ){0,4}/;
const TESTS = /tests?(?: suites?| cases)?|suite|specs/;
const WHOLE_COMMAND =
  /`?(?:(?:npm|pnpm|yarn|bun)(?: run)? test|(?:python3? -m |uv run )?pytest(?: -[qv])?|go test \.\/\.\.\.|cargo test(?: --all| --workspace)?|make test|mvn test)`?/;
const PASS =
  /(?:(?:are|is|still|now|all|continues? to|remains?|stays?) ){0,3}(?:pass(?:es|ed|ing)?|green|succeed(?:s|ed)?)/;
const MANNER =
  /(?: (?:locally|now|again|successfully|cleanly|as before|unchanged|with (?:no|0|zero) \w+|without \w+|(?:with|after) (?:this|these|the) \w+|on (?:my machine|this branch)))*/;
const END = /(?= ?(?:$|[.!,;:(—–-]|and ))/;
const NUMBERS = pattern`(?:(?<count>${COUNT})(?:(?:/| of | out of )\k<count>)? )?`;

const TESTS_PASS = [
  pattern`^${WITNESS}${WHOLE}${NUMBERS}${WHOLE}${TESTS}(?: \(\d+\))? ${PASS}${MANNER}${END}`,
  pattern`^${WITNESS}${WHOLE_COMMAND}(?::| [—–→-])? ${NUMBERS}(?:tests )?${PASS}${MANNER}${END}`,
  pattern`^(?:tests|test results?|test suite): (?:all )?${NUMBERS}${PASS}${MANNER}${END}`,
  pattern`^${SUBJECT}pass(?:es|ed) ${WHOLE}${NUMBERS}${TESTS}${MANNER}${END}`,
  pattern`^${SUBJECT}ran ${WHOLE}(?:${TESTS}|${WHOLE_COMMAND})(?: locally)?(?:[,;:]| and| [—–-]) (?:they |it |everything |all )?${NUMBERS}${PASS}${MANNER}${END}`,
  pattern`^(?:there are )?(?:no (?:test failures|failing tests|tests? fails?)|everything ${PASS})${MANNER}${END}`,
];
const EXCEPTION =
  /\b(except|apart from|aside from|other than|besides|but|excluding|pre-?existing|unrelated)\b|(?<!\b(?:no|0|zero|without) (?:test )?)\bfail(?!ing tests)/i;
const ABOUT_PART = /\bnew\b.*\btests?\b.*[:(]|[\w-]\.\w{2,3}\b.*: $|^(before|on (main|master|base))\b/i;

export function readTestsPass({ rest, before }: Clause): Assertion[] {
  const found = TESTS_PASS.map((each) => each.exec(rest)).find(Boolean);
  if (!found || ABOUT_PART.test(before)) return [];
  const after = rest.slice(found[0].length);
  if (EXCEPTION.test(after) || /\b(except|apart from|aside from|other than)\b/i.test(before)) return [];
  if (/^,? ?\(?(if|when|once|unless)\b/i.test(after)) return [];
  const count = found.groups?.count ? countOf(found.groups.count) : undefined;
  const whole = count === undefined || /\b(all|full|whole|entire)\b|\d ?(\/|of|out of) ?\d/i.test(found[0]);
  return [{ kind: "tests-pass", count, whole }];
}

export const ADD = /add(?:s|ed)?|introduce[sd]?|create[sd]?|implement(?:s|ed)?/;
const KIND_OF_TEST = /(?:(?:new|more|additional|unit|regression|integration|comprehensive|focused|extra) ){0,3}/;
const SOME_TESTS = pattern`(?<count>${COUNT}) ${KIND_OF_TEST}(?:test cases?|tests?(?! (?:files?|helpers?|fixtures?|suites?|util|jobs?|steps?|scripts?|data|director|commands?)))\b`;
const ADDS_TESTS = [
  pattern`^${SUBJECT}(?:${ADD}|wrote|include[sd]) ${SOME_TESTS}`,
  pattern`^(?=\S+ (?:new|additional) )${SOME_TESTS}`,
  pattern`^${SOME_TESTS} (?:(?:were|was|are|is|have been) )?added\b`,
];

export function readAddsTests({ rest }: Clause): Assertion[] {
  const found = ADDS_TESTS.map((each) => each.exec(rest)).find(Boolean);
  const count = found?.groups?.count;
  const onlyPlanned = found && isHedged(rest.slice(found[0].length).split(" ", 3).join(" ").replace("which", ""));
  return count && !onlyPlanned ? [{ kind: "adds-tests", count: countOf(count) }] : [];
}
