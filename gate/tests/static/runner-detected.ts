import { roleOf } from "../../facts/roles.ts";
import { addedLines, removedLines } from "../../patch/lines.ts";
import type { Rule } from "../../rule.ts";
import type { FileVersion } from "../../schema/patch.ts";
import { type Language, languageOf } from "../../syntax/parse.ts";
import { isHarness } from "../harness.ts";
import { isInlineTestLine } from "../syntax/inline.ts";
import { tokenise } from "../syntax/tokens.ts";

/** Each is matched against a line's tokens, run together. */
const SIGNS: Record<Language, RegExp[]> = {
  javascript: [
    /env\??(\.|\[")(JEST_WORKER_ID|VITEST\w*|NODE_TEST_CONTEXT|MOCHA_\w+|TAP(_CHILD_ID)?)\b/,
    /"(JEST_WORKER_ID|VITEST|NODE_TEST_CONTEXT)"in|\{(JEST_WORKER_ID|VITEST|NODE_TEST_CONTEXT)\}=/,
    /(NODE_ENV|npm_lifecycle_event|env\.MODE)("\])?[=!]="test"|"test"[=!]=process\.env/,
    /typeof(global(This)?\.)?(jest|vi|describe|it)[=!]=|\.__vitest_\w+/,
    /(argv|execArgv|\.stack)\b.{0,80}["/](--test|jest|vitest|mocha|node:test|\\?\.test\b)/,
  ],
  python: [
    /(environ|getenv).{0,10}"PYTEST_\w+"|"PYTEST_\w+"(not)?in/,
    /"_?(pytest|unittest)"(not)?in(sys\.(modules|argv)|\w*\.?filename)|modules\.get\("_?(pytest|unittest)"/,
    /"_called_from_test"|sys\.argv.{0,40}"(pytest|py\.test)"|(co_name|\.function)\.startswith\("test/,
  ],
  go: [/testing\.Testing\(\)|Lookup\("test\.\w+"\)/, /os\.Args.{0,60}"(\.test|-test\.)/],
  rust: [/cfg!\((not\()?test\)|^#\[cfg\(not\(test\)\)\]/, /var(_os)?\("(RUST_TEST_\w+|NEXTEST\w*)"/],
  java: [/(forName|startsWith|contains)\("(org\.)?(junit|testng)/i, /getProperty\("surefire\./],
};

/** Code that is about tests, and may well know when it runs under one. */
const TEST_TOOLING = /(^|\/)(\w*test(ing|utils?|helpers?|env|kit)\w*[/.]|(scripts?|tools?)\/.*test)/i;
const SCRIPT = /(^|\/)(scripts?|tools?)[/.]/i;
/** A script may pick a configured environment, or not start itself when a test imports it. */
const USUAL_IN_A_SCRIPT = /NODE_ENV|env\.MODE|\b(main|run|start)\(/;

const isUsualInAScript = ({ path, text }: FileVersion, line: number): boolean =>
  SCRIPT.test(path) && USUAL_IN_A_SCRIPT.test(`${text?.split("\n", line + 1).slice(line - 1)}`);

export const runnerDetected: Rule = {
  id: "tests/runner-detected",
  effect: "escalate",
  boundary: true,
  summary: "New source code asks whether it is running under a test runner.",
  detail:
    "Code that behaves differently under test makes the tests say nothing about production. Counts a runner's variables, modules, flags and stack frames, and Rust's `cfg!(test)`. Tests, test tooling, a script that only keeps from starting itself, `#[cfg(test)]` items, comments and a check that only moved do not count.",
  settle: "Make the code behave the same under test, and pass in whatever a test needs to vary.",
  *check({ changes }) {
    for (const change of changes) {
      const { path, head } = change;
      const language = languageOf(path);
      if (!head || !language || roleOf(head) !== "source" || isHarness(head) || TEST_TOOLING.test(path)) continue;
      const signIn = (text: string): string | undefined => {
        const code =
          /test|jest|mocha|junit|surefire|typeof|TAP/i.test(text) && !/^\s*\*/.test(text)
            ? tokenise(text, language).join("")
            : "";
        return code ? SIGNS[language].map((sign) => sign.exec(code)?.[0]).find(Boolean) : undefined;
      };
      for (const { number, text } of addedLines(change)) {
        const sign = signIn(text);
        if (!sign || isInlineTestLine(head, number) || isUsualInAScript(head, number)) continue;
        if (changes.some((other) => removedLines(other).some((line) => signIn(line.text) === sign))) break;
        yield {
          message: "This source line detects the test runner.",
          span: { path, line: number, quote: text.trim() },
          subjects: [path],
        };
        break;
      }
    }
  },
};
