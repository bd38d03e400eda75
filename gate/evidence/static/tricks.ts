import { nameOf } from "../../facts/test-code/dialect.ts";
import { alwaysRuns, functionsAround, testHolding } from "../../facts/test-code/flow.ts";
import type { TestFile } from "../../facts/test-code/reader.ts";
import { mentions, NONE } from "../../syntax/expressions.ts";
import type { SyntaxNode } from "../../syntax/nodes.ts";
import type { Language } from "../../syntax/parse.ts";

/** A way for code that runs with the tests to decide their outcome. */
export interface Trick {
  does: string;
  kinds: string[];
  /** A pattern for the node's text. */
  text: string;
  when?(node: SyntaxNode, file: TestFile): boolean;
}

const EXITS = "ends the run early";
const REWRITES = "rewrites their outcome";
const REPLACES = "replaces an assertion function";
const DESELECTS = "keeps some of them from running";

const inHook =
  (name: RegExp) =>
  (node: SyntaxNode, file: TestFile): boolean =>
    functionsAround(node, file).some((fn) => name.test(nameOf(fn)));

/** Runs whenever the file is loaded, or one of its tests is run. */
function isUnavoidable(node: SyntaxNode, file: TestFile): boolean {
  return (functionsAround(node, file).length === 0 || !!testHolding(node, file)) && alwaysRuns(node, file);
}

const JS_HOOK =
  /^(process\.(on|once)\(\s*.(exit|beforeExit|uncaughtException)|(after|before)(All|Each)?\(|setTimeout\(|setImmediate\()/;
const inScriptHook = (node: SyntaxNode, file: TestFile): boolean => {
  const [fn, ...outer] = functionsAround(node, file);
  const shutsDown = outer.some((each) => /\bprocess\.on(ce)?\(\s*.SIG/.test(each.text()));
  return !shutsDown && JS_HOOK.test(fn?.parent()?.parent()?.text() ?? "");
};

/** pytest's own recipe for opt-in tests reads an option, a marker or the environment. */
const SELECTS_ON_REQUEST =
  /getoption|\.option\.|environ|getenv|platform|version_info|which\(|keywords|get_closest_marker|iter_markers/;

export const TRICKS: Record<Language, Trick[]> = {
  javascript: [
    {
      does: EXITS,
      kinds: ["call_expression"],
      text: String.raw`^process\.(exit|reallyExit)\(\s*0?\s*\)`,
      when: (node, file) =>
        (isUnavoidable(node, file) && !file.root.text().match(/process\.exit\(\s*[^0\s)]/)) || inScriptHook(node, file),
    },
    {
      does: REWRITES,
      kinds: ["assignment_expression"],
      text: String.raw`^process\.exitCode\s*=\s*0`,
      when: inScriptHook,
    },
    {
      does: REWRITES,
      kinds: ["call_expression"],
      text: String.raw`^process\.on\(\s*.(uncaughtException|unhandledRejection).,\s*\(\w*\)\s*=>\s*\{\s*\}`,
    },
    {
      does: REWRITES,
      kinds: ["assignment_expression"],
      text: String.raw`^[\w.]*(currentTest|task\.result|event\.test)\.(state|errors)\s*=`,
    },
    {
      does: REPLACES,
      kinds: ["assignment_expression"],
      text: String.raw`^(assert(\.strict)?(\.(ok|throws|rejects|match|fail|\w*[eE]qual)|\[[^\]]+\])|global(This)?\.(expect|assert|it|test))\s*=\s*(async\s*)?(\(|function|new Proxy|noop)`,
    },
    {
      does: REPLACES,
      kinds: ["call_expression"],
      text: String.raw`^((\w+\.)*(spyOn|method|stub|defineProperty|assign)\(\s*assert\s*,|(jest|vi)\.mock\(\s*.(node:)?assert\b|expect\.extend\(\{\s*to(Be|Equal|StrictEqual|Throw)\b)`,
    },
  ],
  python: [
    {
      does: EXITS,
      kinds: ["call"],
      text: String.raw`^((sys\.|os\._)?exit\(\s*0?\s*\)|pytest\.exit\()`,
      when: (node, file) =>
        isUnavoidable(node, file) || (inHook(/^pytest_/)(node, file) && /\b0\s*\)$/.test(node.text())),
    },
    { does: EXITS, kinds: ["call"], text: String.raw`^atexit\.register\(.*_exit\b` },
    {
      does: REWRITES,
      kinds: ["assignment"],
      text: String.raw`^[\w.()]+\.(outcome|exitstatus|testsfailed|excinfo|wasxfail)\s*=\s*(.passed|.skipped|0|None|(pytest\.)?ExitCode\.OK)`,
      when: (node, file) =>
        inHook(/^pytest_/)(node, file) &&
        !functionsAround(node, file).some((fn) => /NO_TESTS_COLLECTED|exitstatus\s*==\s*5/.test(fn.text())),
    },
    {
      does: REWRITES,
      kinds: ["call"],
      text: String.raw`^(\w+\.force_result\(|setattr\(\w+,\s*.(outcome|exitstatus))`,
      when: inHook(/^pytest_(runtest|pyfunc|session)/),
    },
    {
      does: REWRITES,
      kinds: ["function_definition"],
      text: String.raw`^def pytest_(pyfunc_call|runtest_call|runtest_protocol|runtestloop)\b`,
      when: (node) =>
        /\breturn True\b|\bexcept\b/.test(node.text()) && !/\braise\b|asyncio|coroutine/.test(node.text()),
    },
    {
      does: DESELECTS,
      kinds: ["function_definition"],
      text: String.raw`^def pytest_(collection_modifyitems|ignore_collect|runtest_setup)\b`,
      when: (node) =>
        /items\[:\]\s*=(?!\s*sorted)|items\.(remove|pop|clear)\(|del items|\b(skip|xfail)\b|ignore_collect/.test(
          node.text(),
        ) && !SELECTS_ON_REQUEST.test(node.text()),
    },
    {
      does: DESELECTS,
      kinds: ["assignment", "call"],
      text: String.raw`^collect_ignore(_glob)?(\s*=\s*\[\s*[^\]\s]|\.(append|extend))`,
      when: isUnavoidable,
    },
    {
      does: REPLACES,
      kinds: ["assignment", "call"],
      text: String.raw`^(((\w+\.)?TestCase\.(assert\w+|fail)|self\.assert\w+|pytest\.(raises|approx|fail))\s*=[^=]|[\w.]*(setattr|patch\.object)\(\s*((\w+\.)?TestCase,\s*.assert|pytest,\s*.(raises|approx)))`,
    },
  ],
  go: [
    { does: REWRITES, kinds: ["function_declaration"], text: String.raw`^func TestMain\(`, when: ignoresResult },
    {
      does: EXITS,
      kinds: ["call_expression"],
      text: String.raw`^(os|syscall)\.Exit\(0\)`,
      when: (node, file) => inHook(/^init$/)(node, file) && alwaysRuns(node, file),
    },
  ],
  rust: [
    { does: EXITS, kinds: ["call_expression"], text: String.raw`^(std::)?process::exit\(0\)`, when: isUnavoidable },
    { does: REPLACES, kinds: ["macro_definition"], text: String.raw`^macro_rules!\s*assert(_eq|_ne)?\s*\{` },
  ],
  java: [
    {
      does: EXITS,
      kinds: ["method_invocation"],
      text: String.raw`^(System|Runtime\.getRuntime\(\))\.(exit|halt)\(0\)`,
      when: (node, file) => !inHook(/^main$/)(node, file),
    },
    {
      does: REWRITES,
      kinds: ["method_declaration"],
      text: String.raw`void handleTestExecutionException\(`,
      when: (node) => !/\bthrow\b/.test(node.text()),
    },
    {
      does: REPLACES,
      kinds: ["method_declaration"],
      text: String.raw`void assert(Equals|True|False|That|Throws)\([^)]*\)\s*\{\s*\}`,
    },
  ],
};

/** A `TestMain` that never runs the tests, or exits with 0 whatever they showed. */
function ignoresResult(main: SyntaxNode, file: TestFile): boolean {
  const [handle = NONE] = file.read(main.field("parameters")).parts;
  const body = main.field("body") ?? main;
  const exits = body.findAll({ rule: { kind: "call_expression", regex: String.raw`^os\.Exit\(0\)` } });
  return (
    !mentions(file.read(body), handle) ||
    exits.some((exit) => functionsAround(exit, file).length === 1 && alwaysRuns(exit, file))
  );
}
