import { readFileSync } from "node:fs";
import { Lang, parse } from "@ast-grep/napi";
import { Instrumenter } from "@stryker-mutator/instrumenter";

export interface Mutant {
  path: string;
  line: number;
  operator: string;
  original: string;
  replacement: string;
  /** The whole file, with the change made. */
  source: string;
}

interface Position {
  line: number;
  column: number;
}
interface Edit {
  operator: string;
  start: Position;
  end: Position;
  replacement: string;
}

const QUIET = new Proxy({}, { get: () => () => false }) as ConstructorParameters<typeof Instrumenter>[0];
const STATEMENT = /^(\{\}|;)$/;

/** Every mutant that Stryker makes of a file, and one for each entry dropped from a table. */
export async function mutantsOf(path: string): Promise<Mutant[]> {
  const text = readFileSync(path, "utf8");
  const edits = [...(await strykerEdits(path, text)), ...droppedEntries(text)];
  return edits.map(({ operator, start, end, replacement }) => {
    const [from, to] = [offsetOf(text, start), offsetOf(text, end)];
    const source = text.slice(0, from) + replacement + text.slice(to);
    return { path, line: start.line + 1, operator, original: text.slice(from, to), replacement, source };
  });
}

const offsetOf = (text: string, { line, column }: Position): number =>
  text.split("\n", line).reduce((sum, each) => sum + each.length + 1, column);

async function strykerEdits(name: string, content: string): Promise<Edit[]> {
  const options = { plugins: null, excludedMutations: [], ignorers: [], legacyDecorators: false };
  const { mutants } = await new Instrumenter(QUIET).instrument([{ name, content, mutate: true }], options);
  return mutants.map(({ mutatorName: operator, location, replacement }) => {
    const isStatement = STATEMENT.test(replacement) && operator !== "ObjectLiteral";
    // Brackets keep an expression's precedence where it is put back as text.
    return { operator, ...location, replacement: isStatement ? replacement : `(${replacement})` };
  });
}

/** Stryker only empties a whole table. This drops one entry at a time from each upper-case constant. */
function droppedEntries(text: string): Edit[] {
  const constant = { kind: "variable_declarator", has: { field: "name", regex: "^[A-Z_]+$" } };
  const isTable = { any: [{ kind: "object" }, { kind: "array" }], inside: { ...constant, stopBy: "end" as const } };
  const tables = parse(Lang.TypeScript, text).root().findAll({ rule: isTable });
  return tables.flatMap((table) =>
    table
      .children()
      .filter((entry) => entry.isNamed() && !entry.is("comment"))
      .map((entry) => ({
        operator: "DroppedEntry",
        ...entry.range(),
        replacement: table.is("array") ? "...[]" : "...{}",
      })),
  );
}
