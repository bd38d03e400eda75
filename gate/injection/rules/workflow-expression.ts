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

const VARIABLE = /(?<![\w.])env\.([\w-]+)/g;

/** By its name in lower case, what a variable is set to and the variables that this can see in turn. */
type Variables = Map<string, { text: string; outer: Variables }>;

/** The outsider's text that an expression gives, directly or by way of `env`. */
function untrustedIn(expression: string, variables: Variables = new Map()): string | undefined {
  const dotted = expression
    .toLowerCase()
    .replace(/\s/g, "")
    .replace(/\['?([\w*-]+)'?\]/g, ".$1")
    .replace(TESTS, "");
  const named = dotted.includes("tojson(env)")
    ? [...variables.keys()]
    : [...dotted.matchAll(VARIABLE)].map(([, name]) => name);
  const passedOn = named.flatMap((name = "") => {
    const { text = "", outer } = variables.get(name) ?? {};
    return [...text.matchAll(EXPRESSION)].map(([, inner = ""]) => untrustedIn(inner, outer));
  });
  return UNTRUSTED.exec(dotted)?.[0] ?? passedOn.find(Boolean);
}

/** Where the text of each `run` and `script` starts and ends, and what its workflow, job and step put in `env`. */
function scriptsIn(text: string): { start: number; end: number; variables: Variables }[] {
  const yaml: typeof Yaml = createRequire(import.meta.url)("yaml");
  const document = yaml.parseDocument(text, { uniqueKeys: false });
  const resolved = (node: unknown): unknown => (yaml.isAlias(node) ? node.resolve(document) : node);
  const withOwn = (outer: Variables, holder: unknown): Variables => {
    const env = resolved(yaml.isMap(holder) && holder.get("env", true));
    if (!yaml.isMap(env)) return outer;
    const own = env.items.map(
      ({ key, value }) => [String(key).toLowerCase(), { text: String(resolved(value)), outer }] as const,
    );
    return new Map([...outer, ...own]);
  };
  const scripts: ReturnType<typeof scriptsIn> = [];
  yaml.visit(document, {
    Pair(_, { key, value }, holders) {
      const script = resolved(value);
      if (!/^(run|script)$/.test(String(key)) || !yaml.isScalar(script) || !script.range) return;
      scripts.push({ start: script.range[0], end: script.range[1], variables: holders.reduce(withOwn, new Map()) });
    },
  });
  return scripts;
}

/** Enough to reach from an expression back to the key that makes its block a script. */
const STEP_LINES = 200;

/** Parsing is the costly part, so a head waits for an expression that the patch could have made matter. */
function mayPaste(side: Side, text: string): boolean {
  const expressions = [...text.matchAll(EXPRESSION)];
  const untrusted = expressions.filter(([, inner = ""]) => untrustedIn(inner));
  if (untrusted.length === 0) return false;
  if (side.file === side.old || text.includes(": *")) return true;
  const lineAt = lineCounter(text);
  return expressions
    .filter((match) => untrusted.includes(match) || /\benv\b/i.test(match[0]))
    .some(({ index }) => touches(side, lineAt(index) - STEP_LINES, lineAt(index) + 1));
}

function pastedIn(side: Side) {
  const { file } = side;
  const text = file.text ?? "";
  if (!WORKFLOW.test(file.path) || !mayPaste(side, text)) return [];
  return scriptsIn(text).flatMap(({ start, end, variables }) =>
    [...text.slice(start, end).matchAll(EXPRESSION)].flatMap(({ index, 0: whole, 1: expression = "" }) => {
      const value = untrustedIn(expression, variables);
      if (!value) return [];
      const line = lineCounter(text)(start + index) + 1;
      return { value, whole, line, identity: `${value}\n${linesOf(file)[line - 1]?.trim()}` };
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
    "pull request's branch, also as `${{ env.NAME }}`. Numbers, commit ids, and a shell variable that holds the text are safe.",
  settle: "Pass the value through `env`, and quote the variable in the script.",
  check: ({ changes }) =>
    broughtBy(changes, pastedIn).map(({ file, value, whole, line }) => ({
      message: `\`${value}\` is pasted into a script, so whoever writes it can run commands.`,
      span: { path: file.path, line, quote: quoteOf(whole) },
    })),
};
