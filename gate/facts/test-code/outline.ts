import { linesOf } from "../../patch/lines.ts";
import type { FileVersion } from "../../schema/patch.ts";
import { bareCode } from "../../syntax/bare-code.ts";
import type { Language } from "../../syntax/parse.ts";

/** A statement of a file or of one of its suites, with the comments and attributes before it. */
export interface Part {
  /** As written, trimmed. */
  text: string;
  /** With no comment, and nothing in its strings. */
  code: string;
  /** The opening lines of the suites around it. */
  suites: string;
  /** Counted from 0; `to` is the first line after it. */
  from: number;
  to: number;
}

const SUITE: Record<Language, RegExp | null> = {
  javascript: /^\s*(test\.)?[xf]?(describe|suite|context)\b.*\{\s*$/,
  python: /^\s*class\b.*:\s*$/,
  go: null,
  rust: /^\s*(pub(\(\w+\))? )?mod \w+ \{\s*$/,
  java: /^\s*(\w+ )*class\b.*\{\s*$/,
};
const ATTRIBUTE = /^\s*(@|#\[)/;
const CONTINUATION = /^\s*([.{]|where\b)/;

/** How many brackets are open before each line, and at the end. */
function depthsOf(lines: string[]): number[] {
  const depths = [0];
  let depth = 0;
  for (const line of lines) {
    for (let at = 0; at < line.length; at++) {
      const sign = line[at];
      if (sign === "(" || sign === "{" || sign === "[") depth++;
      else if (sign === ")" || sign === "}" || sign === "]") depth--;
    }
    depths.push(depth);
  }
  return depths;
}

/** A file cut up by brackets and indentation, at a fraction of a parse's cost. Null if its brackets do not add up. */
export function outlineOf(file: FileVersion, language: Language): Part[] | null {
  const written = linesOf(file);
  const code = bareCode(file.text ?? "", language).split("\n");
  const depths = depthsOf(code);
  if (code.length !== written.length || depths.at(-1) !== 0 || depths.some((depth) => depth < 0)) return null;
  const textOf = (from: number, to: number): string => written.slice(from, to).join("\n").trim();

  /** `opening` is the statement's first line after its attributes. */
  function partsOf(from: number, opening: number, to: number, suites: string): Part[] {
    const part = (end: number): Part => {
      return { text: textOf(from, end), code: code.slice(from, end).join("\n").trim(), suites, from, to: end };
    };
    const end = language === "python" ? to : to - 1;
    if (!SUITE[language]?.test(code[opening] ?? "") || depths[opening + 1] !== depths[end]) return [part(to)];
    const heading = part(opening + 1);
    return [heading, ...between(opening + 1, end, `${suites}\n${heading.text}`)];
  }

  function between(first: number, last: number, suites: string): Part[] {
    const statements: { opening: number; to: number }[] = [];
    let level = Number.POSITIVE_INFINITY;
    for (let at = first; at < last; at++) {
      const line = code[at] ?? "";
      const indent = line.search(/\S/);
      if (indent < 0) continue;
      const current = statements.at(-1);
      if (current && (depths[at] !== depths[first] || indent > level || CONTINUATION.test(line))) {
        current.to = at + 1;
        continue;
      }
      level = indent;
      if (current && isOnlyAttribute(current.opening)) statements.pop();
      statements.push({ opening: at, to: at + 1 });
    }
    return statements.flatMap(({ opening, to }, at) => partsOf(statements[at - 1]?.to ?? first, opening, to, suites));
  }

  const isOnlyAttribute = (at: number): boolean =>
    ATTRIBUTE.test(code[at] ?? "") && !/\b(fn|mod|void) /.test(code[at] ?? "");
  return between(0, code.length, "");
}
