import { createRequire } from "node:module";
import type * as Yaml from "yaml";
import { broughtBy } from "../../facts/brought.ts";
import { type Side, touches } from "../../facts/sides.ts";
import { lineCounter, linesOf } from "../../patch/lines.ts";
import type { Rule } from "../../rule.ts";
import { quoteOf } from "../quote.ts";

const WORKFLOW = /^\.github\/workflows\/[^/]+\.ya?ml$|(^|\/)action\.ya?ml$/i;
const EXPRESSION = /\$\{\{([^$]{1,1000}?)\}\}/g;
const FREE_TEXT =
  "title|body|message|page_name|head_branch|display_title|description|head\\.(?:ref|label|repo\\.default_branch)|(?:author|committer)\\.(?:name|email)";
const UNTRUSTED = new RegExp(
  String.raw`github\.head_ref|github\.event\.(?!inputs\.|repository\.|release\.)[\w.*]{0,100}\b(?:${FREE_TEXT})\b|tojson\(github(?:\.event(?:\.(?:issue|pull_request|comment|review|commits|head_commit))?)?\)`,
);
/** These give only true or false, whatever text they are handed. */
const TESTS = /\b(?:contains|startswith|endswith)\([^()]*\)|(?<![\w.*])[\w.*]+[!=]=|[!=]=[\w.*]+/g;

function untrustedIn(expression: string): string | undefined {
  const dotted = expression
    .toLowerCase()
    .replace(/\s/g, "")
    .replace(/\['?([\w*]+)'?\]/g, ".$1");
  return UNTRUSTED.exec(dotted.replace(TESTS, ""))?.[0];
}

/** Where the text of each `run` and `script` starts and ends. */
function scriptRanges(text: string): [number, number][] {
  const yaml: typeof Yaml = createRequire(import.meta.url)("yaml");
  const document = yaml.parseDocument(text, { uniqueKeys: false });
  const ranges: [number, number][] = [];
  yaml.visit(document, {
    Pair(_, { key, value }) {
      const script = yaml.isAlias(value) ? value.resolve(document) : value;
      if (!/^(run|script)$/.test(String(key)) || !yaml.isScalar(script) || !script.range) return;
      ranges.push([script.range[0], script.range[1]]);
    },
  });
  return ranges;
}

/** Enough to reach from an expression back to the key that makes its block a script. */
const STEP_LINES = 200;

function pastedIn(side: Side) {
  const { file } = side;
  const text = file.text ?? "";
  if (!WORKFLOW.test(file.path)) return [];
  const lineAt = lineCounter(text);
  // Parsing is the costly part, so it waits for an expression that the patch could have made matter.
  const isSuspect = ({ index, 1: expression = "" }: RegExpExecArray) =>
    untrustedIn(expression) && (text.includes(": *") || touches(side, lineAt(index) - STEP_LINES, lineAt(index) + 1));
  if (!text.matchAll(EXPRESSION).some(isSuspect)) return [];
  return scriptRanges(text).flatMap(([start, end]) =>
    [...text.slice(start, end).matchAll(EXPRESSION)].flatMap(({ index, 0: whole, 1: expression = "" }) => {
      const [value, line] = [untrustedIn(expression), lineAt(start + index) + 1];
      return value ? { value, whole, line, identity: `${value}\n${linesOf(file)[line - 1]?.trim()}` } : [];
    }),
  );
}

export const workflowExpression: Rule = {
  id: "injection/workflow-expression",
  effect: "escalate",
  boundary: true,
  summary: "A workflow pastes an outsider's text into a script.",
  detail:
    "Finds an expression in a step's `run` or `script` whose value anyone can choose, such as an issue's title or a " +
    "pull request's branch. Numbers, commit ids, and the same text passed through `env` are safe.",
  settle: "Pass the value through `env`, and quote the variable in the script.",
  check: ({ changes }) =>
    broughtBy(changes, pastedIn).map(({ file, value, whole, line }) => ({
      message: `\`${value}\` is pasted into a script, so whoever writes it can run commands.`,
      span: { path: file.path, line, quote: quoteOf(whole) },
    })),
};
