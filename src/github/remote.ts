import * as z from "zod";
import { type Remote, repositoryAt } from "../../sandbox/git/hosted-origin.ts";
import { declaredIn } from "../../sandbox/git/submodules.ts";
import type { Access, Session, Target } from "./access.ts";
import { unlessMissing } from "./failures.ts";

const File = z.object({ encoding: z.literal("base64"), content: z.string() });

/**
 * A repository as git reaches it. Tests can print what they read, so a submodule gets a token only where those who
 * keep this private repository have put it there themselves: on the default branch, which no patch has touched.
 */
export async function remoteOf(access: Access, target: Target, { api, repo, token }: Session): Promise<Remote> {
  const { clone_url: url, private: isPrivate } = (await api.repos.get(repo)).data;
  const trusted = async (repository: string): Promise<Remote | null> => {
    const [owner = "", name = ""] = repository.split("/");
    if (!isPrivate || owner.toLowerCase() !== repo.owner.toLowerCase()) return null;
    const file = File.safeParse(await unlessMissing(api.repos.getContent({ ...repo, path: ".gitmodules" }))).data;
    const declared = await declaredIn(Buffer.from(file?.content ?? "", "base64").toString());
    if (!declared.some((each) => repositoryAt(each.url ?? "", url) === repository)) return null;
    const session = await access.sibling(target, name);
    return session && remoteOf(access, target, session);
  };
  return { url, token, trusted };
}
