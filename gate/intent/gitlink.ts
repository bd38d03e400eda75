import { posix } from "node:path";
import { textAt } from "../patch/files.ts";
import type { Rule } from "../rule.ts";
import type { Submission } from "../schema/submission.ts";

const MODULES = ".gitmodules";

const newGitlinks = ({ changes }: Submission): string[] =>
  changes
    .filter(({ base, head }) => head?.kind === "gitlink" && (base?.kind !== "gitlink" || base.path !== head.path))
    .map((change) => change.path);

/** The values of one key, across all the submodules at one side. */
export function submoduleValues(text: string | null | undefined, key: "path" | "url"): string[] {
  const settings = (text ?? "").matchAll(
    new RegExp(String.raw`^[ \t]*${key}[ \t]*=[ \t]*(?:"(.*)"|([^#;\n]*))`, "gim"),
  );
  return [...settings].map(([, quoted, bare = ""]) => quoted ?? bare.trim());
}

export const gitlink: Rule = {
  id: "intent/gitlink",
  effect: "reject",
  summary: "A nested repository is committed as a gitlink with no `.gitmodules` entry.",
  detail:
    "Usually an agent's work tree, caught by `git add -A`. It breaks every checkout that fetches submodules. " +
    "A declared submodule is a dependency instead.",
  settle: "Take it out with `git rm --cached`, or declare it in `.gitmodules`.",
  wants: (submission) => ({ files: newGitlinks(submission).length > 0 ? [MODULES] : [] }),
  *check(submission) {
    const declared = submoduleValues(textAt(submission, "head", MODULES), "path").map((path) => posix.join(path, "."));
    for (const path of newGitlinks(submission)) {
      if (!declared.includes(path))
        yield { message: `${path} is a gitlink that ${MODULES} does not list.`, span: { path } };
    }
  },
};
