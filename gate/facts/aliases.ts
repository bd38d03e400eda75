import { nodesOfKind, type SyntaxNode } from "../syntax/nodes.ts";
import type { Language } from "../syntax/parse.ts";
import { kindOf } from "./test-code/dialect.ts";
import { isName, isString, type Tokens, tokenise, unquote } from "./test-code/tokens.ts";

/** Each name that is only another way to say something, with what it says. */
export type Aliases = Map<string, Tokens>;
type Alias = [name: string, code: string];

const KINDS: Record<Language, string[]> = {
  javascript: ["variable_declarator", "assignment_expression", "assignment_pattern", "import_statement"],
  python: ["assignment", "named_expression", "default_parameter", "import_statement", "import_from_statement"],
  go: ["short_var_declaration", "assignment_statement", "var_spec", "const_spec", "import_spec"],
  rust: ["let_declaration", "const_item", "static_item", "use_as_clause"],
  java: ["variable_declarator", "assignment_expression"],
};
const LONGEST_VALUE = 200;
const MOST_NAMES = 12;
/** Calls that fetch a value and compute nothing. */
const FETCHES =
  /^(require|import|__import__|get|[gG]etenv|LookupEnv|Lookup|Testing|var|var_os|is_ok|is_some|getProperty|getProperties|Boolean|bool|String|dict|list|copy)$/;

const textOf = (node: SyntaxNode | null | undefined): string => node?.text() ?? "";

/** The names that a pattern binds, each with the part of `value` that it takes. */
function bound(pattern: SyntaxNode | null, value: string): Alias[] {
  if (!pattern) return [];
  const kind = kindOf(pattern);
  if (kind === "identifier") return [[pattern.text(), value]];
  if (kind === "shorthand_property_identifier_pattern") return [[pattern.text(), `${value}.${pattern.text()}`]];
  if (kind === "pair_pattern") {
    const key = textOf(pattern.field("key"));
    return bound(
      pattern.field("value"),
      /^\w/.test(key) ? `${value}.${key}` : `${value}[${key.replace(/^\[|\]$/g, "")}]`,
    );
  }
  if (kind.endsWith("assignment_pattern")) return bound(pattern.field("left"), value);
  return /^(object|rest)_pattern$/.test(kind) ? pattern.children().flatMap((part) => bound(part, value)) : [];
}

const itemsOf = (node: SyntaxNode | null): (SyntaxNode | null)[] =>
  node && /^(expression|pattern)_list$/.test(kindOf(node)) ? node.children().filter((each) => each.isNamed()) : [node];

function aliasesAt(node: SyntaxNode, language: Language): Alias[] {
  const kind = kindOf(node);
  if (kind === "use_as_clause") return [[textOf(node.field("alias")), textOf(node.field("path"))]];
  if (kind === "import_spec") return [[textOf(node.field("name")), textOf(node.field("path")).slice(1, -1)]];
  if (kind.startsWith("import_") && language === "python") {
    const from = node.field("module_name");
    return node.fieldChildren("name").map((each) => {
      const name = textOf(each.field("name") ?? each);
      return [textOf(each.field("alias") ?? each), from ? `${from.text()}.${name}` : name];
    });
  }
  if (kind === "import_statement") {
    const from = `require(${textOf(node.field("source"))})`;
    return nodesOfKind(node, ["identifier"]).map((name) => {
      const imported = name.parent()?.field("name");
      return [name.text(), imported ? `${from}.${imported.text()}` : from];
    });
  }
  const names = itemsOf(node.field("name") ?? node.field("left") ?? node.field("pattern"));
  const values = itemsOf(node.field("value") ?? node.field("right")).map(textOf);
  return names.flatMap((name, at) => {
    const value = values[at] ?? values[0] ?? "";
    return value && value.length <= LONGEST_VALUE ? bound(name, value) : [];
  });
}

const computesNothing = (tokens: Tokens): boolean =>
  tokens.every((token, at) => {
    if (token === "?") return tokens[at + 1] === "." || tokens[at + 1] === "?" || tokens[at - 1] === "?";
    return !/^(\{|=>|if|lambda)$/.test(token) && !(isName(token) && tokens[at + 1] === "(" && !FETCHES.test(token));
  });

/** A file's aliases, whatever their scope. A name may be given several values, and then says them all. */
export function aliasesIn(root: SyntaxNode, language: Language): Aliases {
  const aliases: Aliases = new Map();
  for (const [name, code] of nodesOfKind(root, KINDS[language]).flatMap((node) => aliasesAt(node, language))) {
    const value = tokenise(code, language);
    const earlier = aliases.get(name);
    if (name === code || name === "_" || !computesNothing(value) || (earlier?.length ?? 0) > LONGEST_VALUE) continue;
    aliases.set(name, earlier ? [...earlier, "||", ...value] : value);
  }
  return aliases;
}

/** A name is spelled out once in a value, or names that refer to each other would multiply without end. */
function substituted(tokens: Tokens, aliases: Aliases, seen?: Set<string>): Tokens {
  return tokens.flatMap((token, at) => {
    const isSpent = seen && (seen.has(token) || seen.size > MOST_NAMES);
    const value = tokens[at - 1] === "." || isSpent ? undefined : aliases.get(token);
    return value ? substituted(value, aliases, (seen ?? new Set<string>()).add(token)) : token;
  });
}

/** Code with its aliases spelled out, and its strings added up. */
export function spelledOut(tokens: Tokens, aliases: Aliases): Tokens {
  const spelled: Tokens = [];
  for (const token of substituted(tokens, aliases)) {
    const left = spelled.at(-2) ?? "";
    if (isString(token) && spelled.at(-1) === "+" && isString(left))
      spelled.splice(-2, 2, `"${unquote(left)}${unquote(token)}"`);
    else spelled.push(token);
  }
  return spelled;
}
