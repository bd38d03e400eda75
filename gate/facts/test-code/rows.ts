import { firstLine, nodesOfKind } from "../../syntax/nodes.ts";
import type { Declaration } from "./dialect.ts";
import type { Row } from "./model.ts";
import type { TestFile } from "./reader.ts";
import { bindingsIn } from "./scope.ts";
import { split, type Tokens, unwrap, valuesIn } from "./tokens.ts";

/** Outside its attributes, a test reads a table by one of these words. */
const HAS_TABLE = /\b(for|forEach|each)\b|Source\b/;
const LEAVES = /^(\{ )?(continue|return|(\w+ \. )?skip(f|Now|Test)? \(.*\)( return)?)( \})?$/i;

/** The values for which a test leaves at once, as in `if (name === "empty") continue`. */
function valuesPassedOver({ body }: Declaration, file: TestFile): string[] {
  if (!/continue|return|skip/i.test(body.text())) return [];
  return nodesOfKind(body, [file.dialect.language === "rust" ? "if_expression" : "if_statement"])
    .filter((choice) => LEAVES.test(file.tokens(choice.field("consequence")).join(" ")))
    .flatMap((choice) => split(unwrap(file.tokens(choice.field("condition"))), "||"))
    .filter(
      (part) =>
        /^\w+( \. \w+)? (==|in) [^&]+$/.test(part.join(" ")) && !/^(runtime|process|sys|os)$/.test(part[0] ?? ""),
    )
    .flatMap(valuesIn);
}

/** The entries of the bracketed list that ends `table`. */
function entriesOf(table: Tokens): Tokens[] {
  let depth = 0;
  const start = table.findLastIndex((token) => {
    depth += Number(/^[)\]}]$/.test(token)) - Number(/^[([{]$/.test(token));
    return depth === 0;
  });
  const inner = table.slice(start + 1, -1);
  if (inner.length === 0)
    return /^(items|entries|iter|into_iter)$/.test(table[start - 1] ?? "") ? entriesOf(table.slice(0, start - 2)) : [];
  if (table[start - 1] === "entries") return entriesOf(inner);
  return table[start] === "(" && start > 0 && !/^(of|asList|listOf)$/.test(table[start - 1] ?? "")
    ? []
    : split(inner, ",");
}

/** The rows of its tables that a test tries. */
export function rowsOf(test: Declaration, file: TestFile, lines: string[]): Row[] {
  const isTabled = Boolean(test.attributes?.length) || HAS_TABLE.test(test.node.text());
  const tables = isTabled ? file.dialect.tables(test, file) : [];
  if (tables.length === 0) return [];
  const locals = bindingsIn(nodesOfKind(test.body, file.dialect.kinds.bindings), file);
  const named = ([name = "", ...rest]: Tokens): Tokens[] =>
    (locals.get(name) ?? file.constants.get(name))?.map(({ value }) => [...value, ...rest]) ?? [[name, ...rest]];
  const line = firstLine(test.node);
  const rows = tables.flatMap(named).flatMap(entriesOf).map(valuesIn);
  const passedOver = valuesPassedOver(test, file);
  return rows
    .filter((values) => values.length > 0 && !passedOver.includes(values[0] ?? ""))
    .map((values) => ({ values, line, quote: lines[line - 1]?.trim() ?? "" }));
}
