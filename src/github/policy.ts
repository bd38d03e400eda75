import * as z from "zod";
import { parsePolicy } from "../../gate/policy/parse.ts";
import { InputError } from "../../gate/schema/errors.ts";
import { POLICY_PATH, type Policy } from "../../gate/schema/policy.ts";
import type { Session } from "./access.ts";
import { unlessMissing } from "./failures.ts";

const File = z.object({ type: z.literal("file"), encoding: z.literal("base64"), content: z.string() });

/** The policy as it is now on the default branch, which is where GitHub looks when no ref is named. */
export async function readPolicy({ api, repo }: Session): Promise<Policy> {
  const entry = await unlessMissing(api.repos.getContent({ ...repo, path: POLICY_PATH }));
  if (entry === null) return parsePolicy(null);
  const file = File.safeParse(entry).data;
  if (!file) throw new InputError(`${POLICY_PATH} must be a file of at most 1 MB`);
  return parsePolicy(Buffer.from(file.content, "base64").toString());
}
