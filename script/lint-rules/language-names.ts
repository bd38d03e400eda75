import { ast, defineRule, registerDiagnostic } from "@biomejs/runtime/plugin";

const LANGUAGES = "javascript|typescript|python|rust|golang|java|kotlin";
const ENDINGS = "[cm]?[jt]sx?|pyi?|go|rs|java|kts?";
const MANIFESTS = String.raw`package(?:-lock)?\.json|pyproject|Cargo\.(?:toml|lock)|go\.(?:mod|sum)|pom\.xml`;
const RUNNERS = "pytest|unittest|conftest|vitest|jest|mocha|junit|surefire";

const NAMED = [
  new RegExp(String.raw`\b(?:${LANGUAGES}|${MANIFESTS}|${RUNNERS})\b`, "i"),
  // `.py`, `.(?:js|ts)` and `.{js,ts}`
  new RegExp(String.raw`\.(?:[({](?:\?:)?(?:[\w?[\]]+[|,])*)?(?:${ENDINGS})\b`),
  /\[jt\]s|^(?:go|tsx)$/,
];

/** A rule's text and its findings are written for people, and may name what they like. */
const isProse = (text: string): boolean => text.trim().split(" ").length >= 4;

function namedIn(literal: string): string | undefined {
  const isPattern = /^\/.*\/[a-z]*$/s.test(literal);
  const text = isPattern ? literal : literal.replace(/^["'](.*)["']$/s, "$1");
  if (!isPattern && (isProse(text) || /^\.\.?\/.*\.ts$/.test(text))) return;
  const plain = text.replace(/\\[bsSwWdn]/g, " ").replaceAll("\\", "");
  return NAMED.map((pattern) => pattern.exec(plain)?.[0]).find(Boolean);
}

export const namesNoLanguage = defineRule({
  query: ast(
    "JS_STRING_LITERAL_EXPRESSION",
    "JS_REGEX_LITERAL_EXPRESSION",
    "JS_TEMPLATE_CHUNK_ELEMENT",
    "JS_LITERAL_MEMBER_NAME",
    "TS_STRING_LITERAL_TYPE",
  ),
  run(node) {
    const named = namedIn(node.text);
    if (named) registerDiagnostic(node, "error", `"${named}" belongs in its language's folder, in gate/languages/.`);
  },
});
