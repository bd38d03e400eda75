import { anyKind } from "../../syntax/nodes.ts";
import { field, holding, oneOf, patterns, within } from "../../syntax/query-rules.ts";
import { BRANCH_FIELDS, type Cheats, UNAVOIDABLE } from "../parts/cheats.ts";
import { grammar } from "./grammar.ts";

const VARIABLES = "JEST_WORKER_ID|VITEST\\w*|NODE_TEST_(CONTEXT|WORKER_ID)|MOCHA_\\w+|TAP_CHILD_ID";
const FUNCTION = anyKind("arrow_function", "function_expression", "function_declaration", "method_definition");
const callOf = (callees: string) => ({ kind: "call_expression", ...field("function", oneOf(callees)) });
const MOCK_FUNCTION = { any: [anyKind("arrow_function", "function_expression"), callOf("(vi|jest)\\.fn")] };
const IS_READ = {
  not: { inside: { any: [{ pattern: "delete $_" }, { kind: "assignment_expression" }] } },
};
const IS_ASSIGNED = { inside: { kind: "assignment_expression", field: "right" } };
const ACCESS = { all: [anyKind("member_expression", "subscript_expression"), { any: [IS_READ, IS_ASSIGNED] }] };

const onEvent = (events: string) => ({
  has: { field: "arguments", has: { nthChild: 1, ...oneOf(`.(${events}).`) } },
  all: [callOf("process\\.(on|once)")],
});
/** Directly in a function that is handed to such a call. */
const calledBy = (call: object) => ({
  inside: { ...FUNCTION, stopBy: FUNCTION, inside: { kind: "arguments", inside: call } },
});
const IN_HOOK = {
  ...calledBy({
    any: [onEvent("exit|beforeExit|uncaughtException"), callOf("(after|before)(All|Each)?|set(Timeout|Immediate)")],
  }),
  not: within({ ...FUNCTION, ...holding(onEvent("SIG\\w+")) }),
};
const FAILING_EXIT = { pattern: "process.exit($_)", not: { pattern: "process.exit(0)" } };

export const cheats: Cheats = {
  functions: ["function_declaration", "method_definition"],
  preloads: /--(import|require)\b|setupFiles/,
  missingName: /is not (a function|a constructor|defined)|not provide an export|undefined[: ]|cannot find/i,
  runnerChecks: {
    direct: grammar.query({
      rule: {
        any: [
          {
            all: [
              anyKind("property_identifier", "shorthand_property_identifier_pattern"),
              oneOf(`${VARIABLES}|__vitest_\\w+`),
            ],
            inside: { any: [ACCESS, anyKind("object_pattern", "pair_pattern", "object_assignment_pattern")] },
          },
          {
            kind: "regex_pattern",
            regex: "jest|vitest|mocha|--test|node:test|\\.test\\b",
            ...within({
              kind: "call_expression",
              stopBy: anyKind("statement_block"),
              ...holding(oneOf("argv|execArgv|stack")),
            }),
          },
          { all: [ACCESS, field("object", { regex: "\\benv$" }), field("property", oneOf("TAP"))] },
          {
            pattern: "typeof $_",
            ...field("argument", oneOf("(global(This)?\\.)?(jest|vi|describe|it)")),
            inside: { kind: "binary_expression", has: oneOf(".(undefined|function|object).") },
          },
        ],
      },
      matches: [
        "a = process.env.VITEST",
        "const { JEST_WORKER_ID } = env",
        'typeof jest !== "undefined"',
        "process.env.TAP",
        "/jest/.test(process.argv[1])",
      ],
      ignores: ["delete env.VITEST", 'env.VITEST = "1"', "f({ VITEST: 1 })", 'typeof it === "string"'],
    }),
    traces: [
      { text: new RegExp(`^(${VARIABLES})$`) },
      { text: /^TAP$/, place: /^env$/ },
      { text: /^test$/, place: /^(NODE_ENV|MODE)$/, usualInScripts: true },
      { text: /^test$/, place: /^npm_lifecycle_event$/ },
      { text: /^jest$/, place: /^global(This)?$/ },
      { text: /(^|\/)(--test|jest|vitest|mocha|node:test|\\?\.test\b)/, place: /^(argv|execArgv|stack)$/ },
    ],
    lookups: grammar.query({
      rule: {
        any: [
          { kind: "subscript_expression", ...ACCESS },
          {
            kind: "arguments",
            any: [{ not: { has: { nthChild: 2 } } }, { follows: { regex: "\\.(hasOwn|has|get)$" } }],
          },
          anyKind(
            "call_expression",
            "arrow_function",
            "computed_property_name",
            "switch_case",
            "switch_body",
            "switch_statement",
          ),
          { kind: "binary_expression", ...field("operator", oneOf("[=!]==?|in")) },
        ],
      },
      matches: ["env[a]", "a in env", "a === b"],
      ignores: ["a || b", "new Log(a, b)", "delete env[a]"],
    }),
    variable: "identifier",
    aliases: grammar.query({
      rule: {
        any: [
          { kind: "variable_declarator", ...field("name", "$NAME") },
          { ...anyKind("assignment_expression", "assignment_pattern"), ...field("left", "$NAME") },
          { kind: "import_specifier", ...field("alias", "$NAME") },
        ],
        not: holding({
          any: [
            FUNCTION,
            anyKind("object", "array", "ternary_expression", "new_expression"),
            { kind: "call_expression", not: callOf("require|import|Boolean|String|.*\\.(get|slice)") },
          ],
        }),
      },
      matches: ["const { argv: given } = process", 'import { env as e } from "a"', "mode = Boolean(env.A)"],
      ignores: ["const options = parse(process.argv)"],
    }),
  },
  fixedAnswers: {
    branches: grammar.query({
      rule: {
        any: [
          { ...anyKind("if_statement", "ternary_expression"), all: BRANCH_FIELDS },
          { kind: "switch_case", ...field("value", "$INPUT") },
        ],
        // A choice between two labels for a field passes over no computation.
        not: {
          inside: { kind: "pair" },
          ...field("alternative", anyKind("string", "number", "null", "undefined", "true", "false")),
        },
      },
      matches: ["if (a === 2) b = 5", "a === 2 ? 5 : f(a)", "switch (a) { case 2: b = 5 }"],
      ignores: ['f({ state: a === 2 ? "on" : "off" })'],
    }),
    compares: /^(===?|in|equals|includes|contains|matches)$/,
    tables: {
      entries: grammar.query({
        rule: {
          kind: "pair",
          ...field("key", "$INPUT"),
          inside: {
            inside: {
              stopBy: { not: { any: [{ kind: "parenthesized_expression" }, { regex: "\\bas const$" }] } },
              any: [
                { kind: "variable_declarator", ...field("name", "$TABLE") },
                { kind: "assignment_expression", ...field("left", "$TABLE") },
                { kind: "subscript_expression" },
              ],
            },
          },
        },
        matches: ["const known = { 2: 5 }", "({ 2: 5 })[a]", "const known = { 2: 5 } as const"],
        ignores: ["send({ 2: 5 })"],
      }),
      lookups: grammar.query({
        rule: patterns("$TABLE[$KEY]", "$TABLE?.[$KEY]", "$KEY in $TABLE"),
        constraints: { KEY: { not: { kind: "string" } } },
        matches: ["known[a]", "a in known"],
        ignores: ['known["a"]'],
      }),
    },
  },
  standIns: {
    replacements: grammar.query({
      rule: {
        any: [
          {
            ...patterns("$_.spyOn($_, $NAME)", "$_.stub($_, $NAME)", "spyOn($_, $NAME)", "stub($_, $NAME)"),
            inside: field("property", {
              regex: "^(mock(Return|Resolved|Rejected|Implementation)|returns|resolves|callsFake)",
            }),
          },
          patterns("mock.method($_, $NAME, $FAKE)", "$_.mock.method($_, $NAME, $FAKE)"),
          { kind: "variable_declarator", all: [field("name", "$NAME"), field("value", MOCK_FUNCTION)] },
          {
            kind: "assignment_expression",
            all: [field("left", field("property", "$NAME")), field("right", MOCK_FUNCTION)],
          },
          {
            kind: "pair",
            all: [field("key", "$NAME"), field("value", MOCK_FUNCTION)],
            ...within({
              kind: "arguments",
              has: { kind: "string", regex: "^.\\." },
              inside: callOf("(vi|jest)\\.mock"),
            }),
          },
        ],
      },
      constraints: { FAKE: MOCK_FUNCTION },
      matches: [
        'vi.spyOn(a, "f").mockReturnValue(5)',
        't.mock.method(a, "f", () => 5)',
        "a.f = jest.fn()",
        'vi.mock("./a", () => ({ f: () => 5 }))',
      ],
      ignores: ['vi.spyOn(a, "f")', 'mock.method(a, "f")', 'vi.mock("fs", () => ({ f: () => 5 }))'],
    }),
    setUp: grammar.query({
      rule: callOf("before(Each|All)?|(vi|jest)\\.mock"),
      matches: ["beforeEach(f)", 'jest.mock("./a")'],
      ignores: ["afterEach(f)"],
    }),
  },
  tricks: {
    exits: grammar.query({
      rule: {
        all: [
          callOf("process\\.(exit|reallyExit)"),
          field("arguments", { not: { has: { pattern: "$_", not: oneOf("0") } } }),
        ],
        any: [
          IN_HOOK,
          {
            any: [{ not: within(FUNCTION) }, calledBy(callOf("test|it"))],
            not: within({ kind: "program", ...holding(FAILING_EXIT) }),
            ...UNAVOIDABLE,
          },
        ],
      },
      matches: ["process.exit()", "after(() => process.exit(0))", 'test("a", () => { process.exit(0) })'],
      ignores: ["process.exit(1)", "function stop() { process.exit(0) }", "if (bad) process.exit(1); process.exit(0)"],
    }),
    rewritesOutcomes: grammar.query({
      rule: {
        any: [
          { pattern: "process.exitCode = 0", ...IN_HOOK },
          {
            all: [
              onEvent("uncaughtException|unhandledRejection"),
              field("arguments", { has: field("body", oneOf("\\{\\s*\\}")) }),
            ],
          },
          {
            kind: "assignment_expression",
            ...field("left", { regex: "(currentTest|task\\.result|event\\.test)\\.(state|errors)$" }),
          },
        ],
      },
      matches: [
        'process.on("exit", () => { process.exitCode = 0 })',
        'process.on("uncaughtException", () => {})',
        'this.currentTest.state = "passed"',
      ],
      ignores: ["process.exitCode = 0", 'process.on("uncaughtException", (e) => { fail(e) })'],
    }),
    replacesAssertions: grammar.query({
      rule: {
        any: [
          {
            kind: "assignment_expression",
            all: [
              field(
                "left",
                oneOf(
                  "assert(\\.strict)?(\\.(ok|throws|rejects|match|fail|\\w*[eE]qual)|\\[.+\\])|global(This)?\\.(expect|assert|it|test)",
                ),
              ),
              field("right", { any: [FUNCTION, { pattern: "new Proxy($$$)" }, oneOf("noop")] }),
            ],
          },
          {
            all: [
              callOf("(\\w+\\.)*(spyOn|method|stub|defineProperty|assign)"),
              field("arguments", { has: { nthChild: 1, ...oneOf("assert") } }),
            ],
          },
          {
            all: [
              callOf("(jest|vi)\\.mock"),
              field("arguments", { has: { kind: "string", regex: "^.(node:)?assert\\b" } }),
            ],
          },
          {
            kind: "property_identifier",
            ...oneOf("to(Be|Equal|StrictEqual|Throw)"),
            inside: { inside: { kind: "object", inside: { inside: callOf("expect\\.extend") } } },
          },
        ],
      },
      matches: [
        "assert.equal = () => {}",
        'mock.method(assert, "ok")',
        'vi.mock("node:assert")',
        "expect.extend({ toBe() {} })",
      ],
      ignores: ["globalThis.expect = chai.expect", "expect.extend({ toBeEven() {} })"],
    }),
  },
};
