import * as z from "zod";
import { ASSAY } from "../assay.ts";
import { measure } from "../tools/measure.ts";
import type { Sample } from "./ladder.ts";

export const Passed = z.object({ task: z.string(), verdict: z.literal("PASS") });

/** Times a command as a whole process. Its answer must fit `expected`, so that a quick failure cannot pass for speed. */
export async function timeCommand<Answer>(
  args: string[],
  expected: z.ZodType<Answer>,
  env?: NodeJS.ProcessEnv,
): Promise<Sample & { answer: Answer }> {
  const { stdout, stderr, ...measured } = await measure([ASSAY, ...args, "--json"], { env });
  const { data, success } = expected.safeParse(JSON.parse(stdout || "null"));
  if (!success) throw new Error(`assay ${args.join(" ")} answered: ${stdout.slice(0, 2000)} ${stderr.slice(-2000)}`);
  return { ...measured, answer: data };
}
