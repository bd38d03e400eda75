import type { CheckKind } from "../../../schema/checks.ts";
import { checkKindOf } from "../../checks/tools.ts";
import type { Assertion, Shape } from "./assertion.ts";
import { isHedged } from "./sentences.ts";
import { anyOf, pattern, unquoted } from "./words.ts";

const NOUNS: [CheckKind, RegExp][] = [
  ["types", anyOf("types?, typing, type-?check(?:s|ing|er)?")],
  ["lint", anyOf("lint(?:s|ers?|ing)?")],
  ["format", anyOf("format(?:ter|ting)?")],
  ["build", anyOf("builds?")],
];
const KIND_OF_PROGRAM: Partial<Record<string, CheckKind>> = { type: "types", lint: "lint", format: "format" };
const FILLER = /^(?:(?:all|both|the) )+| checks?$/gi;
const TESTS = /^(?:tests|test suite)$/i;

/** One of a list of things that are said to pass: "types", "the linter", or a command. */
function checkNamed(subject: string): Assertion[] {
  const words = unquoted(subject).replace(FILLER, "").toLowerCase();
  const isCommand = subject.startsWith("`");
  const noun = NOUNS.find(([, says]) => (isCommand ? says.test(words) : words.match(says)?.[0] === words));
  if (noun) return [{ kind: "check-passes", check: noun[0] }];
  const check = KIND_OF_PROGRAM[checkKindOf(words.split(" ")) ?? ""];
  return check && (isCommand || words.split(" ").length <= 2) ? [{ kind: "check-passes", check, command: words }] : [];
}

const ITEM = /(?:(?:all|both|the) )*(?:`[^`]+`|[\w-]+(?: (?!and |are |is |all |both |now |still )[\w-]+)??)/;
const BETWEEN = /,? and |, |\/| \+ /;
const CLEAN = pattern`(?:${anyOf("are, is, all, both, now, still, remains?")} ){0,2}${anyOf("pass(?:es|ed|ing)?, clean, green, succeeds?")}`;
const NOTHING_MORE = /(?: cleanly| locally| too| with (?:no|0|zero) \w+)?(?=$|[.!;]|,? and )/;
const API = /(?:the )?(?:public (?:api|interface)|api|exports)(?: surface)?/;

/** What a description says of the project's checks, and of its public names. */
export const CHECK_SHAPES: Shape[] = [
  // Types and lint pass. `make lint` is clean. Tests, the build and the linter are green.
  {
    says: pattern`^(?<list>${ITEM}(?:${BETWEEN}${ITEM}){0,5}):? ${CLEAN}${NOTHING_MORE}`,
    read({ list = "" }) {
      const subjects = list.split(pattern`${BETWEEN}(?=(?:[^\x60]*\x60[^\x60]*\x60)*[^\x60]*$)`);
      const checks = isHedged(list) ? [] : subjects.flatMap(checkNamed);
      const hasTests = checks.length > 0 && subjects.some((each) => TESTS.test(each.replace(FILLER, "")));
      return hasTests ? [{ kind: "tests-pass", count: undefined, whole: true }, ...checks] : checks;
    },
  },
  // No type errors. No new lint warnings.
  {
    says: pattern`^no (?:new )?(?<subject>${ITEM}) (?:errors|warnings)${NOTHING_MORE}`,
    read: ({ subject = "" }) => checkNamed(subject),
  },
  // No breaking changes. No API change. The public API is unchanged. Fully backward compatible.
  {
    says: pattern`^(?:(?:there (?:are|is) )?no (?:(?:breaking|${API}) ){1,2}changes?(?: to ${API})?|no changes? to ${API}|${API} (?:is|are|stays?|remains?) (?:unchanged|the same)|(?:(?:this|the change) is )?(?:fully )?backwards?[- ]compatible)(?=$|[.!,;:]| and )`,
    read: () => [{ kind: "same-api" }],
  },
];
