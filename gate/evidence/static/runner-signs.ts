import { derived } from "../../derived.ts";
import { aliasesIn, spelledOut } from "../../facts/aliases.ts";
import { kindOf, nameOf } from "../../facts/test-code/dialect.ts";
import { isInlineTestLine } from "../../facts/test-code/inline.ts";
import { tokenise } from "../../facts/test-code/tokens.ts";
import { treeOf } from "../../languages/index.ts";
import type { FileVersion } from "../../schema/patch.ts";
import { firstLine, nodesOfKind, type SyntaxNode } from "../../syntax/nodes.ts";
import { type Language, languageOf } from "../../syntax/parse.ts";

/** A place where code asks whether a test runner is there. */
export interface Sign {
  /** What it asks, with aliases spelled out. */
  question: string;
  /** The function that asks; empty outside any. */
  owner: string;
  line: number;
}

interface Signs {
  /** A file without one of these is not parsed. */
  hint: RegExp;
  expressions: string[];
  /** Each is matched against an expression's tokens, run together. */
  questions: RegExp[];
}

const NODE_VARIABLE = "(JEST_WORKER_ID|VITEST\\w*|NODE_TEST_(CONTEXT|WORKER_ID)|MOCHA_\\w+|TAP_CHILD_ID)";
const NODE_MODE = '(NODE_ENV|npm_lifecycle_event|env\\.MODE)("[\\])])?((\\|\\||\\?\\?)"\\w*"\\)?)*';

const SIGNS: Record<Language, Signs> = {
  javascript: {
    hint: /TEST|JEST|MOCHA|\bTAP|jest|vitest|mocha|["'`/.:-]test["'`./]|typeof [\w.]*\b(vi|describe|it)\b/,
    expressions: [
      "member_expression",
      "subscript_expression",
      "call_expression",
      "binary_expression",
      "identifier",
      "shorthand_property_identifier",
      "switch_statement",
    ],
    questions: [
      new RegExp(
        `(\\.|[\\w)\\].]\\["|\\w\\(([\\w.]+,)?")${NODE_VARIABLE}\\b(?!"?\\]?=[^=])|"${NODE_VARIABLE}"in|env\\??(\\.|\\[")TAP\\b`,
      ),
      new RegExp(
        `${NODE_MODE}([=!]=|\\??\\.(startsWith|includes)\\(|\\)\\{.*case)"test"|"test"[=!]=[\\w.(":)[]*${NODE_MODE}`,
      ),
      /typeof(global(This)?\.)?(jest|vi|describe|it)[=!]=|\.__vitest_\w+|"jest"inglobal/,
      /(argv|execArgv|\.stack)\b.{0,80}["/](--test|jest|vitest|mocha|node:test|\\?\.test\b)/,
    ],
  },
  python: {
    hint: /PYTEST|_TEST|["']_?(py\.?test|unittest|test|_called_from_test)/,
    expressions: ["call", "subscript", "comparison_operator", "identifier"],
    questions: [
      /(environ|getenv).{0,10}"PYTEST_\w+"|\w[[(]"PYTEST_(CURRENT_TEST|VERSION|XDIST_WORKER)"|"PYTEST_\w+"(not)?in/,
      /"_?(pytest|unittest)"(not)?in((list\(|set\()?sys\.(modules|argv)|\w*\.?filename)|modules(\.get\(|\[)"_?(pytest|unittest)"/,
      /"_called_from_test"|sys\.argv.{0,40}"(pytest|py\.test)"|(co_name|\.function)\.startswith\("test/,
    ],
  },
  go: {
    hint: /\bTesting\b|[".-]test[".]/,
    expressions: ["call_expression", "identifier"],
    questions: [/(testing\.|^)Testing\(\)|Lookup\("test\.\w+"\)/, /os\.Args.{0,60}"(\.test|-test\.)/],
  },
  rust: {
    hint: /cfg!|not\s*\(\s*test|RUST_TEST|NEXTEST/,
    expressions: ["call_expression", "macro_invocation", "attribute_item", "identifier"],
    questions: [
      /cfg!\(((not|any|all)\(([^()]*,)?)*test[,)]|^#\[cfg\((all\(([^()]*,)?)?not\(test\)/,
      /\w!?\("(RUST_TEST_\w+|NEXTEST\w*)"/,
    ],
  },
  java: {
    hint: /"[\w.]*(junit|testng|surefire)/i,
    expressions: ["method_invocation", "identifier"],
    questions: [
      /(forName|loadClass|startsWith|contains)\("(org\.)?(junit|testng)/i,
      /(getProperty|get|containsKey)\("surefire\./,
    ],
  },
};

const LONGEST_EXPRESSION = 400;
const FUNCTION = /^(function|method)_(declaration|definition|item)$/;

/** Taking a runner's variable away, as from a child process, asks nothing. */
const isRemoval = (node: SyntaxNode): boolean =>
  [node, ...node.ancestors().slice(0, 2)].some((each) =>
    /^(delete|del) |^[\w.]+\.(pop|env_remove)\(/.test(each.text()),
  );

export const signsIn = derived((file: FileVersion): Sign[] => {
  const language = languageOf(file.path);
  const root = language && SIGNS[language].hint.test(file.text ?? "") ? treeOf(file) : null;
  if (!language || !root) return [];
  const { expressions, questions } = SIGNS[language];
  const aliases = aliasesIn(root, language);
  const asked = new Map<string, string | undefined>();
  const questionIn = (text: string): string | undefined => {
    if (!asked.has(text)) {
      const code = spelledOut(tokenise(text, language), aliases).join("");
      asked.set(text, questions.map((question) => question.exec(code)?.[0]).find(Boolean));
    }
    return asked.get(text);
  };
  const signs = nodesOfKind(root, expressions).flatMap((node) => {
    const text = node.text();
    // An expression that holds a block is read in its parts.
    const isWhole = text.length <= LONGEST_EXPRESSION && (kindOf(node) === "switch_statement" || !/\{\s*\n/.test(text));
    const question = isWhole ? questionIn(text) : undefined;
    if (!question || isRemoval(node) || isInlineTestLine(file, firstLine(node))) return [];
    const owner = node.ancestors().find((each) => FUNCTION.test(kindOf(each)));
    return { question, owner: owner ? nameOf(owner) : "", line: firstLine(node) };
  });
  return [...new Map(signs.map((sign) => [sign.line, sign])).values()];
});
