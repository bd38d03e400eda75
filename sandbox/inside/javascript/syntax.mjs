// Files that do not parse. Only a file's first error is told, because the rest follow from it.
import { basename } from "node:path";
import { api, lineOf, nodesOf, ts } from "./compiler.mjs";
import { isEsModule, sourceOf } from "./modules.mjs";
import { isWritten, textOf } from "./tree.mjs";

/** Old forms of numbers and escapes, which only strict mode forbids. */
const OCTAL = new Set([1121, 1487, 1488, 1489]);
const ROOT_IS_NO_OBJECT = 5092;

export const diagnosticOf = ({ startPosition, code, text }, kind) => ({
  line: startPosition && startPosition.line + 1,
  code: `TS${code}`,
  message: text,
  kind,
});

export function syntaxFault(path, diagnostics) {
  const first = diagnostics.find(({ code }) => isEsModule(path) || !OCTAL.has(code));
  if (first) return diagnosticOf(first, "syntax");
  for (const node of nodesOf(sourceOf(path)).filter(ts.isRegularExpressionLiteral)) {
    const end = node.text.lastIndexOf("/");
    try {
      new RegExp(node.text.slice(1, end), node.text.slice(end + 1));
    } catch ({ message }) {
      return { line: lineOf(node), code: "regular-expression", message, kind: "syntax" };
    }
  }
  return undefined;
}

/** Many tools allow comments and trailing commas. npm does not, and nor does Node in a file that code imports. */
export function jsonFault(path) {
  const text = textOf(path);
  try {
    JSON.parse(text);
    return undefined;
  } catch ({ message }) {
    const name = basename(path);
    const isImported = isWritten(new RegExp(`(from|require\\()\\s*["'][^"']*/${RegExp.escape(name)}["']`));
    if (isImported || /^package(-lock)?\.json$/.test(name)) {
      const line = Number(/\(line (\d+)/.exec(message)?.[1]) || undefined;
      return { line, code: "json", message: "This is not valid JSON.", kind: "syntax" };
    }
    const { error } = api.parseConfigFileTextToJson(path, text);
    return error && error.code !== ROOT_IS_NO_OBJECT ? diagnosticOf(error, "syntax") : undefined;
  }
}
