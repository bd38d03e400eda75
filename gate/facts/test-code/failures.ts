import type { SyntaxNode } from "../../syntax/nodes.ts";
import { type Check, checksOfCondition } from "./checks.ts";
import { kindOf, type Reader } from "./dialect.ts";

const WRAPPER = /^(block|statement_block|statement_list|expression_statement)$/;

/** The check in `if (condition) fail()`, given the statement that fails. */
export function failureChecks(failure: SyntaxNode, reader: Reader): Check[] {
  let branch = failure;
  for (let parent = branch.parent(); parent && WRAPPER.test(kindOf(parent)); parent = parent.parent()) branch = parent;
  const choice = branch.parent();
  if (!choice || !kindOf(choice).startsWith("if_")) return [];
  return checksOfCondition(reader.tokens(choice.field("condition")), choice.field("consequence")?.id() !== branch.id());
}
