import * as z from "zod";
import type { Claim } from "../../../gate/schema/claim.ts";
import type { Requirement } from "../../../gate/schema/task.ts";
import type { Workbench } from "../../../sandbox/workbench.ts";
import { jsonSchemaOf } from "../../json.ts";
import type { ToolDeclaration } from "../../model.ts";
import type { Shorten } from "../../screen.ts";

export interface Missing {
  requirement: string;
  missing: string | null;
  from: string | null;
}

export type Ending =
  | { kind: "submitted"; tree: string; title: string; summary: string; claims: Claim[] }
  | { kind: "gave-up"; reason: string; missing: Missing[] }
  | { kind: "failed"; error: string };

/** `malformed` is a call that could not be carried out as written. */
export type Result = Ending | { kind: "output" | "malformed"; text: string };

export interface ToolContext {
  workbench: Workbench;
  requirements: Requirement[];
  /** The tree that would be an empty patch, where that is known. */
  untouchedTree: string | null;
  shorten: Shorten;
  signal: AbortSignal;
}

export interface Tool extends ToolDeclaration {
  call(args: unknown, context: ToolContext): Promise<Result>;
}

export const output = (text: string): Result => ({ kind: "output", text });
export const malformed = (text: string): Result => ({ kind: "malformed", text });

/** A tool whose arguments are declared to the model, and checked, by one schema. */
export function tool<Args>(definition: {
  name: string;
  description: string;
  args: z.ZodType<Args>;
  run(args: Args, context: ToolContext): Promise<Result>;
}): Tool {
  const { name, description, args, run } = definition;
  return {
    name,
    description,
    parameters: jsonSchemaOf(args),
    async call(given, context) {
      const parsed = args.safeParse(given ?? {});
      if (parsed.success) return run(parsed.data, context);
      return malformed(`The arguments of ${name} are not valid:\n${z.prettifyError(parsed.error)}`);
    },
  };
}
