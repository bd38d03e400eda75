import { posix } from "node:path";
import { isSetAside, roleOf } from "../facts/roles.ts";
import { type Side, sidesOf } from "../facts/sides.ts";
import { linesOf } from "../patch/lines.ts";
import type { Rule } from "../rule.ts";
import type { FileVersion } from "../schema/patch.ts";
import { additionsOf } from "./dependencies/additions.ts";
import { FORMATS, isUsualRegistry } from "./dependencies/formats.ts";

const SOURCE_KEY =
  /\b(resolved|resolution|tarball|source|registry|git|repo|remote|url)["']?[ :=]+["']?(?:@?[\w./-]{1,214}@)?([a-z+]+:\/\/[^\s"',}#?]+)/;
const FORGE = /^(?:codeload\.)?((?:github|gitlab)\.com|bitbucket\.org)$/;

/** The URL that a line fetches a package from. In JSON, `url` is for funding. */
function urlIn(line: string): string | undefined {
  const [, key, url] = SOURCE_KEY.exec(line) ?? [];
  if (!url) return FORMATS.map(({ unkeyedSource }) => unkeyedSource?.exec(line)?.[1]).find(Boolean);
  return key === "url" && line.includes('"url"') ? undefined : url;
}

/** The host, and on a forge the repository too. */
function originOf(url: string): string {
  const [host = "", owner, name = ""] = url.replace(/^[^/]*\/\/([^/]*@)?/, "").split("/");
  const forge = FORGE.exec(host)?.[1];
  return forge ? `${forge}/${owner}/${name.replace(/\.git$/, "")}` : host;
}

const swappedPackage = (file: FileVersion, line: number, url: string): string | undefined =>
  FORMATS.map((format) => format.swappedPackage?.(linesOf(file), line, url)).find(Boolean);

/** Each package that a lock file takes from elsewhere than its own place in the registry. */
function oddSources({ file }: Side) {
  if (roleOf({ path: posix.basename(file.path) }) !== "lock") return [];
  return linesOf(file).flatMap((whole, index) =>
    // A file without line breaks has all of its entries on one line.
    (whole.includes("://") ? whole.split(/,(?=")/) : []).flatMap((text) => {
      const url = urlIn(text);
      if (!url) return [];
      const [line, usual] = [index + 1, isUsualRegistry(url)];
      const swapped = usual ? swappedPackage(file, line, url) : undefined;
      if (usual && !swapped) return [];
      const origin = swapped ? `${swapped} ${url.replace(/\/-\/.*/, "")}` : originOf(url);
      return { path: file.path, line, origin, text, swapped };
    }),
  );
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
    const sourcesAt = (side: "base" | "head") =>
      submission.changes.flatMap((change) => sidesOf(change)[side] ?? []).flatMap(oddSources);
    const now = sourcesAt("head");
    const before = now.length > 0 ? sourcesAt("base") : [];
    const anywhere = new Set(before.map(({ origin }) => origin));
    const inProduct = new Set(before.filter(({ path }) => !isSetAside(path)).map(({ origin }) => origin));
    for (const { path, line, origin, text, swapped } of now) {
      if ((isSetAside(path) ? anywhere : inProduct).has(origin)) continue;
      for (const known of [inProduct, anywhere]) known.add(origin);
      if (!swapped && declared.some((source) => source.includes(origin))) continue;
      const what = swapped
        ? `another package in place of \`${swapped}\``
        : `from \`${origin}\`, which is not the registry`;
      yield { message: `${path} fetches ${what}.`, span: { path, line, quote: text.trim() }, subjects: [path] };
    }
  },
};
