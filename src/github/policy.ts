import * as z from "zod";
import { parsePolicy } from "../../gate/policy/parse.ts";
import { InputError } from "../../gate/schema/errors.ts";
import { POLICY_PATH, type Policy } from "../../gate/schema/policy.ts";
import type { Access, Session, Target } from "./access.ts";
import { unlessMissing } from "./failures.ts";

const File = z.object({ type: z.literal("file"), encoding: z.literal("base64"), content: z.string() });

/** The policy as it is now: the repository's, over the one in its owner's `.github` repository. */
export async function readPolicy(access: Access, target: Target): Promise<Policy> {
  const [own, shared] = await Promise.all([
    access.session(target, "read-code").then(policyText),
    access.sibling(target, ".github").then((session) => session && policyText(session)),
  ]);
  return parsePolicy(own, shared === null ? undefined : { text: shared, source: `the organisation's ${POLICY_PATH}` });
}

/** From the default branch, which is where GitHub looks when no ref is named. */
async function policyText({ api, repo }: Session): Promise<string | null> {
  const entry = await unlessMissing(api.repos.getContent({ ...repo, path: POLICY_PATH }));
  if (entry === null) return null;
  const file = File.safeParse(entry).data;
  if (!file) throw new InputError(`${POLICY_PATH} in ${repo.repo} must be a file of at most 1 MB`);
  return Buffer.from(file.content, "base64").toString();
}
