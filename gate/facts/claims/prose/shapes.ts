import { LANGUAGES } from "../../../languages/index.ts";
import type { Submission } from "../../../schema/submission.ts";
import type { Shape } from "./assertion.ts";
import { CHECK_SHAPES } from "./check-shapes.ts";
import { codeName, isFileName } from "./search.ts";
import { type Clause, isHedged } from "./sentences.ts";
import { anyOf, COUNT, countOf, pattern, unquoted } from "./words.ts";

const AUTHOR = /(?:this|the) (?:change|patch|pr|pull request|commit|fix|branch) |this |(?:i|we)(?: have|['’]ve)? /;
/** "This patch also", "I have", or nothing at all, as in a commit's subject. */
const SUBJECT = pattern`${AUTHOR}?(?:also |now )?`;
const ADD = anyOf("add(?:s|ed)?, introduce[sd]?, create[sd]?, implement(?:s|ed)?");
const REMOVE = anyOf("remove[sd]?, delete[sd]?, drop(?:s|ped)?");
const EDIT = anyOf("update[sd]?, modif(?:y|ies|ied), edit(?:s|ed)?, change[sd]?, touch(?:es|ed)");
const END = /(?= ?(?:$|[.!,;:(—–-]|and ))/;

/** Words that leave "the tests" meaning all of them. Any other word makes a subset. */
const WHOLE = pattern`(?:${anyOf("all, the, full, whole, entire, existing, unit, new and existing, existing and new")} ){0,3}`;
const TESTS = /tests|test suite|suite|(?<=1 )test/;
const COMMANDS = ["make test", ...LANGUAGES.flatMap(({ testClaims }) => testClaims?.commands ?? [])];
const COMMAND = new RegExp(`\`?(?:${COMMANDS.map(RegExp.escape).join("|")})\`?`);
/** "42", or "42/42". */
const ALL_OF = pattern`(?:(?<count>${COUNT})(?:(?:/| of )\k<count>)? )?`;
const HOW = anyOf("locally, now, again, successfully, with(?:out)? [^.,;(]+, in \\d[\\d.]* ?\\w+");
const PASS = pattern`(?:(?:are|is|still|now|all|continue to) ){0,2}(?:pass(?:es|ed|ing)?|green)(?: ${HOW}){0,2}${END}(?<after>.*)`;
const EXCEPTION = /\b(except|apart from|aside from|other than|besides|excluding)/i;
const FAILURE = /(?<!\b(no|0|zero|without)( \w+)? )\bfail|\bpre-?existing/i;
/** "New tests: all pass", "a.test.js: 5 tests pass" and "tests pass: a, b" are about those tests. */
const SOME_BEFORE = /\bnew\b.*\btests?\b.*: $|[\w-]\.\w{2,3}\b.*: $|^on (main|master|base)\b/i;
const SOME_AFTER = pattern`^: \S|^ \((?!\d|all\b|no\b|${COMMAND})`;
const CONDITION = /^,? ?\(?(if|when|once|unless|but)\b/i;

const testsPass: Shape["read"] = ({ count, after = "" }, { before, rest }) => {
  const saysAll = /\b(all|full|whole|entire)\b|\d(\/| of )\d/i.test(rest.slice(0, rest.length - after.length));
  const isQualified = EXCEPTION.test(before + rest) || FAILURE.test(rest) || CONDITION.test(after);
  if (isQualified || SOME_BEFORE.test(before) || (!saysAll && SOME_AFTER.test(after))) return [];
  return [{ kind: "tests-pass", count: count ? countOf(count) : undefined, whole: saysAll || !count }];
};

const KIND = anyOf("new, more, additional, unit, regression, integration, comprehensive, [a-z]+(?:-[a-z]+)+");
const SOME_TESTS = pattern`(?<count>${COUNT}) (?:${KIND} ){0,3}(?:tests|test cases?|test(?=${END}| (?:for|that|to|in) ))\b`;
const AFTER_ADDING = pattern`^${SUBJECT}${ADD} (?:(?! and |, ).)+,? and $`;
const addsTests: Shape["read"] = ({ count = "1" }) => [{ kind: "adds-tests", count: countOf(count) }];

const SORT = anyOf("function, method, class, helper, flag, option, parameter, constant, field, type, module, file");
const ARTICLE = pattern`(?:(?:an?|the|new|unused|old|called|named|${SORT}) ){0,5}`;
const NAME = /`[^`]+`|[\w./@-]*\w(?:\(\))?/;
/** After a name, these show that the name itself is the object: "a.yml parsing" is something else. */
const OBJECT_ENDS = pattern`$|[.,;:](?: |$)| [(—–-]| ${anyOf("to, for, with, and, that, which, so, in, as")}`;
const MORE_NAMES = pattern`(?:(?:,|,? and) \x60[^\x60]+\x60(?=${OBJECT_ENDS}| from\b)){0,9}`;
const NAMES = pattern`${ARTICLE}(?<name>${NAME})(?<more>${MORE_NAMES})(?: ${SORT}s?)?`;
const FILE = pattern`(?:both )?(?:the )?(?<path>${NAME})(?: file)?`;
/** "The hook runs and removes `x`" tells what code does, so a later clause counts only in an account of the patch. */
const ACCOUNT = pattern`^(?!.*\b(?:that|to \w+ \w+.* and) )(?:$|${AUTHOR}|${ADD}|${REMOVE}|${EDIT}|\w{2,}(?:[^s\W]s|ed) )`;
/** "feat(cli): add `x`" and "`a.js`: added `x`". */
const isLabelled = ({ before, rest }: Clause): boolean =>
  /^\S+!?: $/.test(before) && ADD.test(rest.split(" ")[0] ?? "");
const isAccount = (clause: Clause): boolean => ACCOUNT.test(clause.before) || isLabelled(clause);

const namesIn = ({ name = "", more = "" }: Partial<Record<string, string>>, submission: Submission): string[] =>
  [name, ...(more.match(/`[^`]+`/g) ?? [])].flatMap((each) => codeName(submission, each) ?? []);

const fileIn = (text: string, submission: Submission): string | undefined =>
  [codeName(submission, text)].find((name) => name && isFileName(submission, name));

/** "Adds x.log to the ignore list" and "removes x from the index" are about a list, and "a.yml parsing" is no file. */
function isTheObject(kind: "adds" | "removes", isFile: boolean, name: string, after: string): boolean {
  const endsHere = after.search(OBJECT_ENDS) === 0;
  if (kind === "removes") return endsHere && !/ from\b/.test(after);
  return isFile ? endsHere && !after.startsWith(" to ") : endsHere || /[a-z][A-Z_]/.test(name);
}

const addsOrRemoves: Shape["read"] = (groups, clause, submission) => {
  const { verb = "", place = "", tail = "" } = groups;
  const kind = ADD.test(verb) ? "adds" : "removes";
  const path = fileIn(groups.path ?? "", submission);
  const label = fileIn(clause.before.replace(/: $/, ""), submission);
  return (isAccount(clause) ? namesIn(groups, submission) : []).flatMap((name) => {
    const isFile = isFileName(submission, name);
    if (!path && !isTheObject(kind, isFile, name, place + tail)) return [];
    return { kind, name, path: path ?? (isFile ? undefined : label) };
  });
};

const changes: Shape["read"] = ({ path = "", more = "" }, clause, submission) =>
  (isAccount(clause) ? namesIn({ name: path, more }, submission) : []).map((name) =>
    isFileName(submission, name) ? { kind: "changes-file", path: name } : { kind: "changes-code", name },
  );
const changesFile: Shape["read"] = (...read) => changes(...read).filter(({ kind }) => kind === "changes-file");
const changesCode: Shape["read"] = (...read) => changes(...read).filter(({ kind }) => kind === "changes-code");
const FIX = anyOf("fix(?:e[sd])?, correct(?:s|ed)?, refactor(?:s|ed)?, rewr(?:ites?|ote)");
/** What is tested or described in a function need not change it. */
const NOT_ITS_CODE = /\b(test|cover|doc|comment|describ|expla|check|verif|review)/i;

const SCOPE = /(?:the )?(?:docs?|documentation|tests?)/;
const PART = pattern`(?<scopes>${SCOPE}(?: and ${SCOPE})?)|(?:(?:the )?files (?:under|in) )?(?<path>\x60[^\x60]+\x60|[\w./-]*[\w/])(?=\.?$| \w+ \w+\.?$)`;

const only: Shape["read"] = ({ scopes = "", path }, { before }, submission) => {
  if (before !== "") return [];
  if (!path)
    return [
      {
        kind: "only",
        scopes: (["docs", "tests"] as const).filter((scope) => scopes.toLowerCase().includes(scope.slice(0, 3))),
      },
    ];
  const name = unquoted(path);
  return name.endsWith("/") || isFileName(submission, name) ? [{ kind: "only", scopes: [], path: name }] : [];
};

const IN_TOTAL = /^(?:in (?:all|total), )?$/i;

/** All the English that is read by rule. In a clause, the first shape that asserts something counts. */
export const SHAPES: Shape[] = [
  // All 42 tests pass. `make test` is green. Tests: 42 passed. I ran the tests and they pass.
  {
    says: pattern`^(?:(?:i )?(?:verified|confirmed)(?: that)? )?${WHOLE}${ALL_OF}${WHOLE}${TESTS} ${PASS}`,
    read: testsPass,
  },
  { says: pattern`^(?:${COMMAND}:?|tests:|(?:test )?results?:) (?:all )?${ALL_OF}(?:tests )?${PASS}`, read: testsPass },
  {
    says: pattern`^${SUBJECT}ran ${WHOLE}(?:${TESTS}|${COMMAND})(?:[,;:]| and) (?:they |it |all )?${ALL_OF}${PASS}`,
    read: testsPass,
  },
  // Adds 3 tests. With 3 new tests. 3 tests were added. Added tests.
  { says: pattern`^${SUBJECT}(?:${ADD}|wrote|include[sd]) ${SOME_TESTS}`, read: addsTests },
  {
    says: pattern`^(?:with |covered by )?(?=\S+ new )${SOME_TESTS}(?! (?:will|would|should|could|are needed))`,
    read: addsTests,
  },
  { says: pattern`^${SOME_TESTS} (?:were |was |have been )?added\b`, read: addsTests },
  { says: pattern`^${SUBJECT}${ADD} (?:${KIND} ){0,2}tests(?=$|\.| (?:for|covering) )`, read: addsTests },
  // Adds `x` and 3 tests.
  {
    says: pattern`^${SOME_TESTS}(?=$|\.| (?:for|covering) )`,
    read: (groups, clause, submission) =>
      AFTER_ADDING.test(clause.before) ? addsTests(groups, clause, submission) : [],
  },
  // Adds `x` to `a.js`. Removed `x` and `y`. `x` was removed.
  {
    says: pattern`^${SUBJECT}(?<verb>${ADD}|${REMOVE}):? ${NAMES}(?<place> (?:in|to|from) ${FILE})?(?<tail>.*)`,
    read: addsOrRemoves,
  },
  { says: pattern`^${NAMES} (?:was|has been) (?<verb>${ADD}|${REMOVE})\.?$`, read: addsOrRemoves },
  // Introduces a new class Cart. In a title's capitals, the last word need not be a name.
  {
    says: pattern`^${SUBJECT}${ADD} (?:an? |the )?new (?<words>class (?:called |named )?(?<name>\w+))${OBJECT_ENDS}`,
    read: ({ words = "", name = "" }, clause) =>
      /^[a-z ]+ [A-Z][a-z]/.test(words) && isAccount(clause) ? [{ kind: "adds", name, path: undefined }] : [],
  },
  // Renames `x` to `y`.
  {
    says: pattern`^${SUBJECT}rename[sd]? ${NAMES} to (?<to>${NAME})`,
    read(groups, clause, submission) {
      const [name, to] = [groups.name, groups.to].map((each) => codeName(submission, each ?? ""));
      return name && to && isAccount(clause) ? [{ kind: "renames", name, to }] : [];
    },
  },
  // Updates `a.yml` and `b.yml`. Sets the limit in `a.yml`.
  { says: pattern`^${SUBJECT}${EDIT}:? ${FILE}(?<more>${MORE_NAMES})${OBJECT_ENDS}`, read: changes },
  // Fixes `a` and `b`. Rounds the total in both `a` and `b`.
  { says: pattern`^${SUBJECT}${FIX}:? ${FILE}(?<more>${MORE_NAMES})${OBJECT_ENDS}`, read: changesCode },
  {
    says: pattern`^${SUBJECT}(?:${EDIT}|sets?|bump(?:s|ed)?|define[sd]?) (?:the )?[^\s,;:]+ in ${FILE}`,
    read: changesFile,
  },
  {
    says: pattern`^${SUBJECT}(?<what>(?:[^\s,;:]+ ){2,8})in ${FILE}(?=(?:,|,? and) \x60)(?<more>${MORE_NAMES})${OBJECT_ENDS}`,
    read: (groups, clause, submission) =>
      NOT_ITS_CODE.test(groups.what ?? "") || !ACCOUNT.test(groups.what ?? "") || isHedged(groups.what ?? "")
        ? []
        : changesCode(groups, clause, submission),
  },
  ...CHECK_SHAPES,
  // Docs-only change. Only `a.js` was changed. Only touches tests. No code changes.
  { says: pattern`^(?:this is )?(?:an? )?(?<scopes>${SCOPE})[- ]only(?: changes?| patch| pr)?${END}`, read: only },
  { says: pattern`^only ${PART} (?:(?:are|were|is|was) )?${EDIT}${END}`, read: only },
  { says: pattern`^${SUBJECT}(?:${EDIT} only|only ${EDIT}) ${PART}${END}`, read: only },
  {
    says: /^no (?:source |production )?code (?:changes?|(?:is |was )?changed)\.?$/i,
    read: (_, clause, submission) => only({ scopes: "docs and tests" }, clause, submission),
  },
  // 3 files changed. After a label, the count may be of some part of the patch.
  {
    says: pattern`^(?<count>${COUNT}) files? (?:was |were )?changed(?:\.?$|, \d+ (?:insertion|deletion))`,
    read: ({ count = "" }, { before }) =>
      IN_TOTAL.test(before) ? [{ kind: "changes-files", count: countOf(count) }] : [],
  },
];
