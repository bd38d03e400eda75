import { derived } from "../../derived.ts";
import { contains } from "../../facts/test-code/reader.ts";
import { firstLine, nodesOfKind, type SyntaxNode } from "../../syntax/nodes.ts";
import { type Code, editedOfKind, type Named, namesIn, nearEdits, statementsOf, variablesIn } from "./code.ts";
import { callsIn, isLog } from "./handlers.ts";

/** A longer value is data, which is the function's work. */
const LONGEST_CONSTANT = 60;

const MAY_SAY_UNWRITTEN = /todo|fixme|stub|implement/i;

export const unwrittenIn = derived((code: Code): SyntaxNode[] =>
  MAY_SAY_UNWRITTEN.test(code.file.text ?? "") ? nearEdits(code.bodies.unwritten, code).filter(code.isEdited) : [],
);

export const editedCommentsOf = derived((code: Code): SyntaxNode[] =>
  nearEdits(code.comments, code).filter(code.isEdited),
);

const isJust = (statement: SyntaxNode, part: SyntaxNode): boolean =>
  contains(statement, part) &&
  statement
    .text()
    .replace(part.text(), "")
    .replace(/^return|;$/g, "")
    .trim() === "";

/** It computes nothing and changes nothing: a docstring, a constant, an empty return. */
export function isInert(statement: SyntaxNode, code: Code): boolean {
  const text = statement.text();
  if (code.bodies.idle?.test(text) || /^r?("""|''')/.test(text)) return true;
  if (text.length > LONGEST_CONSTANT || /^(raise|throw|yield|break|continue)\b/.test(text)) return false;
  return variablesIn(statement, code).length === 0;
}

/** How a block holds its place, where that is all that it does. */
export function stubKindOf(body: SyntaxNode, code: Code): "unwritten" | "empty" | undefined {
  const statements = statementsOf(body, code);
  if (statements.length > 4) return undefined;
  const isUnwritten = (statement: SyntaxNode): boolean => unwrittenIn(code).some((each) => isJust(statement, each));
  if (!statements.every((statement) => isUnwritten(statement) || isInert(statement, code))) return undefined;
  return statements.some(isUnwritten) ? "unwritten" : "empty";
}

const RETURNS_A_NAME = /^(return )?(Ok\()?\w+\)?(, nil)?;?$/;

const statementsByLine = derived((code: Code) =>
  Map.groupBy(
    editedOfKind(code.bodies.blocks, code).flatMap((block) => statementsOf(block, code)),
    firstLine,
  ),
);

/** Whether an edited line only holds a statement that is inert, or that returns a variable as it is. */
export const isIdleLine = (line: number, code: Code): boolean =>
  statementsByLine(code)
    .get(line)
    ?.every((each) => RETURNS_A_NAME.test(each.text()) || isInert(each, code)) ?? false;

/** At most it logs, and gives back a variable as it is. */
export const onlyEchoes = (body: SyntaxNode, code: Code): boolean =>
  statementsOf(body, code).every(
    (statement) =>
      RETURNS_A_NAME.test(statement.text()) ||
      isInert(statement, code) ||
      callsIn(statement, code).some((each) => isLog(each) && isJust(statement, each.call)),
  );

/** Those that the body never names. A leading underscore says that this is meant. */
export function unusedParametersOf({ node, body }: Named, code: Code): string[] {
  const list = node.field("parameters") ?? node.field("parameter");
  const used = new Set(
    namesIn(code.comments.findAll(body).reduce((text, each) => text.replace(each.text(), ""), body.text())),
  );
  const parameters = list ? nodesOfKind(list, ["identifier"]) : [];
  return parameters
    .filter(
      (each) =>
        !each.ancestors().some((around) => contains(list as SyntaxNode, around) && /type$/.test(String(around.kind()))),
    )
    .map((each) => each.text())
    .filter((name) => !used.has(name) && !/^(_|self$|cls$)/.test(name));
}
