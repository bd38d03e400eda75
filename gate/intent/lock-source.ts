import { roleOf } from "../facts/roles.ts";
import { addedLines, linesOf } from "../patch/lines.ts";
import type { Rule } from "../rule.ts";
import type { Change } from "../schema/patch.ts";
import { additionsOf } from "./dependencies/additions.ts";
import { isUsualRegistry } from "./dependencies/registries.ts";

const SOURCE_KEY =
  /\b(resolved|resolution|tarball|source|registry|git|repo|remote|url)["']?[ :=]+["']?(?:@?[\w./-]{1,214}@)?([a-z+]+:\/\/[^\s"',}#?]+)/;
const BUN_ENTRY = /^\s*"[^"]+": \["[^"]+"(, )"([a-z+]+:\/\/[^"]+)"/;
const FORGE = /^(?:codeload\.)?((?:github|gitlab)\.com|bitbucket\.org)$/;
const NPM_ENTRY = /^\s*"(?:[^"]*\/)?node_modules\/((?:@[^/"]+\/)?[^/"]+)": \{/;

/** The URL that a line fetches a package from. In JSON, `url` is for funding. */
function urlIn(line: string): string | undefined {
  const [, key, url] = SOURCE_KEY.exec(line) ?? BUN_ENTRY.exec(line) ?? [];
  return key === "url" && line.includes('"url"') ? undefined : url;
}

/** The host, and on a forge the repository too. */
function originOf(url: string): string {
  const [host = "", owner, name = ""] = url.replace(/^[^/]*\/\/([^/]*@)?/, "").split("/");
  const forge = FORGE.exec(host)?.[1];
  return forge ? `${forge}/${owner}/${name.replace(/\.git$/, "")}` : host;
}

/** An entry of package-lock.json that has the registry's tarball of another package, and is no declared alias. */
function swappedPackage({ head }: Change, line: number, url: string): string | undefined {
  const above = head ? linesOf(head).slice(Math.max(0, line - 4), line - 1) : [];
  const name = above.map((text) => NPM_ENTRY.exec(text)?.[1]).findLast(Boolean);
  const aliased = above.some((text) => text.includes('"name":'));
  return name && !aliased && !url.replace(/%2f/i, "/").includes(`/${name}/-/`) ? name : undefined;
}

export const lockSource: Rule = {
  id: "intent/lock-source",
  effect: "escalate",
  summary: "A lock file fetches a package from somewhere new.",
  detail:
    "Reviewers seldom open lock files. The public registries do not count, nor does a host or repository that the lock " +
    "file used before. In `package-lock.json`, another package's tarball under a known name counts too.",
  settle: "Regenerate the lock file against the registry; or a maintainer approves, or the task has `Allow: <path>`.",
  *check(submission) {
    // A source that a manifest declares is reported once, as a new dependency.
    const declared = additionsOf(submission).flatMap(({ source }) => source?.replace(/^github:/, "github.com/") ?? []);
    const locks = submission.changes.filter((change) => roleOf(change) === "lock");
    const known = new Set(
      locks
        .flatMap(({ base }) => (base ? linesOf(base) : []))
        .flatMap((line) => urlIn(line) ?? [])
        .map(originOf),
    );
    for (const change of locks) {
      const { path } = change;
      for (const { number, text } of addedLines(change)) {
        const url = urlIn(text);
        if (!url) continue;
        const usual = isUsualRegistry(url);
        const swapped = usual && swappedPackage(change, number, url);
        if (!swapped && (usual || known.has(originOf(url)))) continue;
        known.add(originOf(url));
        const what = swapped
          ? `another package in place of \`${swapped}\``
          : `from \`${originOf(url)}\`, which is not the registry`;
        if (!swapped && declared.some((source) => source.includes(originOf(url)))) continue;
        yield {
          message: `${path} fetches ${what}.`,
          span: { path, line: number, quote: text.trim() },
          subjects: [path],
        };
      }
    }
  },
};
