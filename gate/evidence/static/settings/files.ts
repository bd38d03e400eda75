import { posix } from "node:path";
import picomatch from "picomatch";
import { TOOLS } from "../../../facts/checks/tools.ts";
import { roleOf } from "../../../facts/roles.ts";
import { languageFor } from "../../../languages/index.ts";
import type { Submission } from "../../../schema/submission.ts";

export type Kind = "tests" | "code";

/** Answers what a setting's patterns do to the files that exist on both sides of the patch. */
export interface Files {
  /** A file that one of the patterns names. */
  named(patterns: string[], kind: Kind): string | undefined;
  /** A file that `before` took in and `after` does not. No patterns take in everything. */
  leftOut(before: string[], after: string[], kind: Kind): string | undefined;
}

/** Tools read a pattern as a glob, a folder or a regular expression. None is ever run as the last. */
function matcherOf(pattern: string): (path: string) => boolean {
  const glob =
    TOOLS.reduce((text, { toGlob }) => toGlob?.(text) ?? text, pattern)
      .replace(/^\.?\/|^\^|\\|\/?\$?$/g, "")
      .replace(/(?<!\*)\.\*(?=.)/g, "*") || "**";
  const matches = picomatch([glob, `${glob}/**`, `**/${glob}`, `**/${glob}/**`], { dot: true });
  return (path) =>
    glob === "." || matches(path) || (/[./]/.test(glob) && path.includes(glob)) || posix.parse(path).name === glob;
}

export function filesBeside(settingsPath: string, { paths, changes }: Submission): Files {
  const folder = settingsPath.slice(0, settingsPath.lastIndexOf("/") + 1);
  const list = (kind: Kind): string[] => {
    const gone = new Set(changes.flatMap(({ base, head }) => (base && base.path !== head?.path ? base.path : [])));
    const roles = kind === "tests" ? ["test"] : ["test", "source"];
    return paths
      .filter((path) => path.startsWith(folder) && !gone.has(path) && roles.includes(roleOf({ path })))
      .map((path) => path.slice(folder.length));
  };
  const anyOf = (patterns: string[]): ((path: string) => boolean) => {
    const matchers = patterns
      .filter((pattern) => pattern && pattern.length < 500 && !pattern.startsWith("!"))
      .map(matcherOf);
    return (path) => matchers.some((matches) => matches(path));
  };
  return {
    named: (patterns, kind) => (patterns.length > 0 ? list(kind).find(anyOf(patterns)) : undefined),
    leftOut(before, after, kind) {
      if (after.length === 0) return undefined;
      const [was, is] = [anyOf(before), anyOf(after)];
      const languages = new Set(list(kind).filter(is).map(languageFor));
      const byDefault = (path: string): boolean => languages.size === 0 || languages.has(languageFor(path));
      return list(kind).find((path) => (before.length === 0 ? byDefault(path) : was(path)) && !is(path));
    },
  };
}
