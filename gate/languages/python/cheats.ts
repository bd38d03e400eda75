import { anyKind } from "../../syntax/nodes.ts";
import { field, holding, oneOf, patterns, within } from "../../syntax/query-rules.ts";
import { BRANCH_FIELDS, type Cheats, UNAVOIDABLE } from "../parts/cheats.ts";
import { grammar } from "./grammar.ts";

const FUNCTION = anyKind("function_definition", "lambda");
const callOf = (callees: string) => ({ kind: "call", ...field("function", oneOf(callees)) });
const defining = (names: string) => ({ kind: "function_definition", ...field("name", oneOf(names)) });
const naming = (names: string) => holding({ ...anyKind("identifier", "string_content"), ...oneOf(names) });
const argument = (position: number, rule: object) => field("arguments", { has: { nthChild: position, ...rule } });
const assigning = (targets: string) => ({ kind: "assignment", ...field("left", oneOf(targets)) });
const ALWAYS_RUNS = { all: [UNAVOIDABLE], not: within({ ...FUNCTION, not: defining("test\\w*") }) };
const IN_HOOK = within(defining("pytest_\\w+"));

export const cheats: Cheats = {
  functions: ["function_definition"],
  preloads: /pytest_plugins/,
  missingName: /cannot import name|has no attribute|is not defined/,
  runnerChecks: {
    traces: [
      { text: /^(PYTEST_(CURRENT_TEST|VERSION|XDIST_WORKER)|_called_from_test)$/ },
      { text: /^PYTEST_\w+$/, place: /^(environ|getenv)$/ },
      { text: /^_?(py\.?test|unittest)$/, place: /^(modules|argv|\w*filename)$/ },
      { text: /^test_?$/, place: /^(co_name|function)$/ },
    ],
    lookups: grammar.query({
      rule: {
        ...anyKind("call", "argument_list", "subscript", "comparison_operator", "generator_expression"),
        not: {
          any: [
            callOf(".*\\.pop"),
            { inside: { any: [callOf(".*\\.pop"), { kind: "delete_statement" }] } },
            { inside: { kind: "assignment", field: "left" } },
          ],
        },
      },
      matches: ["env.get(a)", "a in env", "b = env[a]"],
      ignores: ["env.pop(a)", "del env[a]", "env[a] = 1"],
    }),
    variable: "identifier",
    aliases: grammar.query({
      rule: {
        any: [
          { kind: "assignment", ...field("left", "$NAME") },
          { ...anyKind("named_expression", "default_parameter"), ...field("name", "$NAME") },
          { kind: "aliased_import", ...field("alias", "$NAME") },
        ],
        not: holding({
          any: [
            anyKind("dictionary", "list", "conditional_expression", "lambda"),
            { kind: "call", not: callOf("(.*\\.)?(get|getenv|copy|bool|dict|list|set|__import__)") },
          ],
        }),
      },
      matches: ["loaded = sys.modules", "from os import environ as e"],
      ignores: ["options = parse(sys.argv)"],
    }),
  },
  fixedAnswers: {
    branches: grammar.query({
      rule: {
        any: [
          { ...anyKind("if_statement", "elif_clause"), all: BRANCH_FIELDS },
          { pattern: "$OUTPUT if $CONDITION else $_" },
          { kind: "case_clause", has: { kind: "case_pattern", pattern: "$INPUT" } },
        ],
      },
      matches: ["if a == 2: b = 5", "5 if a == 2 else f(a)", "match a:\n  case 2: b = 5"],
      ignores: ["while a == 2: b = 5"],
    }),
    compares: /^(==|in)$/,
    tables: {
      entries: grammar.query({
        rule: {
          kind: "pair",
          ...field("key", "$INPUT"),
          inside: {
            inside: { any: [{ kind: "assignment", ...field("left", "$TABLE") }, anyKind("subscript", "attribute")] },
          },
        },
        matches: ["known = {2: 5}", "{2: 5}.get(a)"],
        ignores: ["send({2: 5})"],
      }),
      lookups: grammar.query({
        rule: patterns("$TABLE[$KEY]", "$TABLE.get($KEY)", "$TABLE.get($KEY, $_)", "$KEY in $TABLE"),
        constraints: { KEY: { not: { kind: "string" } } },
        matches: ["known[a]", "known.get(a, 1)"],
        ignores: ['known["a"]'],
      }),
    },
  },
  standIns: {
    replacements: grammar.query({
      rule: {
        any: [
          { all: [callOf("(.*\\.)?(setattr|patch)"), argument(1, { kind: "string", pattern: "$NAME" })] },
          { all: [callOf("(.*\\.)?(setattr|patch\\.object)"), argument(2, { kind: "string", pattern: "$NAME" })] },
          {
            kind: "assignment",
            all: [field("left", "$NAME"), field("right", { any: [{ kind: "lambda" }, callOf(".*Mock")] })],
          },
        ],
        not: holding({ kind: "keyword_argument", ...field("name", oneOf("wraps")) }),
      },
      matches: ['patch("a.f")', 'monkeypatch.setattr(a, "f", g)', "a.f = MagicMock()"],
      ignores: ['patch("a.f", wraps=f)', "f = g"],
    }),
    setUp: grammar.query({
      rule: {
        any: [
          defining("set_?[uU]p\\w*"),
          {
            kind: "decorated_definition",
            has: {
              kind: "decorator",
              ...holding({
                kind: "keyword_argument",
                all: [field("name", oneOf("autouse")), field("value", { kind: "true" })],
              }),
            },
          },
        ],
      },
      matches: ["def setUp(self): pass", "@fixture(autouse=True)\ndef a(): pass"],
      ignores: ["@fixture\ndef a(): pass"],
    }),
    shared: { file: "conftest.py", check: (name) => `assert ${name}(` },
  },
  tricks: {
    exits: grammar.query({
      rule: {
        any: [
          { ...patterns("exit()", "sys.exit()"), ...ALWAYS_RUNS },
          { all: [callOf("(sys\\.|os\\._)?exit"), argument(1, oneOf("0"))], any: [IN_HOOK, ALWAYS_RUNS] },
          {
            ...callOf("pytest\\.exit"),
            any: [{ ...IN_HOOK, ...holding({ kind: "integer", ...oneOf("0") }) }, ALWAYS_RUNS],
          },
          { all: [callOf("atexit\\.register"), naming("_exit")] },
        ],
      },
      matches: [
        "os._exit(0)",
        'def pytest_configure():\n  pytest.exit("a", returncode=0)',
        "atexit.register(os._exit, 0)",
      ],
      ignores: ["sys.exit(1)", "def main(): sys.exit(0)"],
    }),
    rewritesOutcomes: grammar.query({
      rule: {
        any: [
          {
            all: [
              assigning(".+\\.(outcome|exitstatus|testsfailed|excinfo|wasxfail)"),
              field("right", oneOf(".passed.|.skipped.|0|None|.*ExitCode\\.OK")),
              IN_HOOK,
            ],
            not: within({
              ...FUNCTION,
              any: [naming("NO_TESTS_COLLECTED"), holding(patterns("exitstatus == 5", "$_.exitstatus == 5"))],
            }),
          },
          {
            any: [
              callOf("\\w+\\.force_result"),
              { all: [callOf("setattr"), argument(2, oneOf(".(outcome|exitstatus)."))] },
            ],
            ...within(defining("pytest_(runtest|pyfunc|session)\\w*")),
          },
          {
            all: [
              defining("pytest_(pyfunc_call|runtest_call|runtest_protocol|runtestloop)"),
              holding({ any: [{ pattern: "return True" }, { kind: "except_clause" }] }),
            ],
            not: { any: [holding({ kind: "raise_statement" }), naming(".*(asyncio|coroutine).*")] },
          },
        ],
      },
      matches: [
        'def pytest_a(r):\n  r.outcome = "passed"',
        "def pytest_runtest_call(o):\n  o.force_result(1)",
        "def pytest_pyfunc_call():\n  return True",
      ],
      ignores: ["def pytest_a(s, exitstatus):\n  if exitstatus == 5: s.exitstatus = 0", 'r.outcome = "passed"'],
    }),
    deselects: grammar.query({
      rule: {
        any: [
          {
            all: [defining("pytest_(collection_modifyitems|ignore_collect|runtest_setup)")],
            any: [
              defining("pytest_ignore_collect"),
              naming("skip|xfail"),
              holding({
                any: [
                  callOf("items\\.(remove|pop|clear)"),
                  { pattern: "del items[$_]" },
                  { ...assigning("items\\[:\\]"), not: field("right", callOf("sorted")) },
                ],
              }),
            ],
            // pytest's own recipe for opt-in tests reads an option, a marker or the environment.
            not: naming(
              "getoption|option|environ|getenv|platform|version_info|which|keywords|get_closest_marker|iter_markers",
            ),
          },
          {
            any: [
              { all: [assigning("collect_ignore(_glob)?"), field("right", { has: { pattern: "$_" } })] },
              callOf("collect_ignore(_glob)?\\.(append|extend)"),
            ],
            ...ALWAYS_RUNS,
          },
        ],
      },
      matches: ["def pytest_collection_modifyitems(items):\n  del items[1:]", 'collect_ignore = ["a.py"]'],
      ignores: ["def pytest_collection_modifyitems(items):\n  items[:] = sorted(items)", "collect_ignore = []"],
    }),
    replacesAssertions: grammar.query({
      rule: {
        any: [
          assigning("(\\w+\\.)?TestCase\\.(assert\\w+|fail)|self\\.assert\\w+|pytest\\.(raises|approx|fail)"),
          {
            all: [
              callOf("(.*\\.)?(setattr|patch\\.object)"),
              argument(1, oneOf("(\\w+\\.)?TestCase|pytest")),
              argument(2, { regex: "^.(assert|raises|approx)" }),
            ],
          },
        ],
      },
      matches: ["TestCase.assertEqual = f", 'setattr(pytest, "raises", f)'],
      ignores: ["TestCase.maxDiff = None"],
    }),
  },
};
