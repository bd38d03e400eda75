import type { ToolCall, ToolDeclaration } from "../../model.ts";
import { edit } from "./edit.ts";
import { giveUp } from "./give-up.ts";
import { shell } from "./shell.ts";
import { submit } from "./submit.ts";
import { malformed, type Result, type ToolContext } from "./tool.ts";

/** All that the drafter can do. None publishes or overrides. */
const TOOLS = [shell, edit, submit, giveUp];

export const DECLARATIONS: ToolDeclaration[] = TOOLS.map(({ call: _call, ...declaration }) => declaration);

export async function callTool({ name, args }: ToolCall, context: ToolContext): Promise<Result> {
  const tool = TOOLS.find((each) => each.name === name);
  if (tool) return tool.call(args, context);
  return malformed(`There is no tool "${name}". The tools are ${TOOLS.map((each) => each.name).join(", ")}.`);
}
