import {
  argumentsOf,
  calleeOf,
  type Expression,
  isOperator,
  NONE,
  statementsOf,
  valuesIn,
  within,
} from "../../syntax/expressions.ts";
import { assignmentsOf, iterated } from "./flow.ts";
import { skipsOf, type Test, type TestFile } from "./reader.ts";

const MAKES_A_LIST = /^(of|asList|listOf)$/;
const WALKS_A_LIST = /^(items|entries|iter|into_iter)$/;

const alternativesOf = (condition: Expression): Expression[] =>
  isOperator(condition, "||") ? condition.parts.flatMap(alternativesOf) : [condition];

/** The values for which a test leaves at once, as in `if (name === "empty") continue`. */
function valuesPassedOver(code: Expression[], file: TestFile): string[] {
  const leaves = (statement: Expression): boolean =>
    statement.kind === "return"
      ? statement.parts.length === 0
      : /^\{?continue\}?$/.test(statement.text) || skipsOf(file).has(statement.node?.id() ?? 0);
  const namesACell = ({ kind, parts: [owner] }: Expression): boolean =>
    kind === "name" || (kind === "member" && owner?.kind === "name" && !/^(runtime|process|sys|os)$/.test(owner.word));
  return code
    .filter(({ kind, parts }) => kind === "if" && leaves(statementsOf(parts[1] ?? NONE)[0] ?? NONE))
    .flatMap(({ parts }) => alternativesOf(parts[0] ?? NONE))
    .filter((each) => isOperator(each, "==", "in") && namesACell(each.parts[0] ?? NONE))
    .flatMap(valuesIn);
}

/** The literal values of each row that a test tries, in the tables that it is declared with or loops over. */
export function rowsOf(test: Test, body: Expression, file: TestFile): string[][] {
  const code = within(body);
  const locals = code.flatMap((each) => (each.kind === "binding" ? assignmentsOf(each) : []));

  function entriesOf(table: Expression, isNamed = false): Expression[] {
    if (table.kind === "list") return table.parts;
    if (table.kind === "name" && !isNamed) {
      const own = locals.flatMap(({ name, value }) => (name === table.word ? value : []));
      return (own.length > 0 ? own : [file.constant(table.word) ?? NONE]).flatMap((value) => entriesOf(value, true));
    }
    const callee = calleeOf(table);
    if (MAKES_A_LIST.test(callee.word)) return argumentsOf(table);
    if (WALKS_A_LIST.test(callee.word)) return entriesOf(argumentsOf(table)[0] ?? callee.parts[0] ?? NONE, isNamed);
    // A literal may come after its type.
    const last = table.kind === "other" ? table.parts.at(-1) : undefined;
    return last?.kind === "list" ? last.parts : [];
  }

  const tables = [...(file.spelling.tables?.(test, file) ?? []), ...code.flatMap((each) => iterated(each) ?? [])];
  const rows = tables.flatMap((table) => entriesOf(table)).map(valuesIn);
  const passedOver = rows.length > 0 ? valuesPassedOver(code, file) : [];
  return rows.filter(([first]) => first !== undefined && !passedOver.includes(first));
}
