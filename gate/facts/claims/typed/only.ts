import picomatch from "picomatch";
import { pathsOf } from "../../../patch/lines.ts";
import type { Submission } from "../../../schema/submission.ts";
import { listed } from "../../quotes.ts";
import { type Ruling, ruling } from "../ruling.ts";

/** `src` and `src/` mean the folder. `src/*` means only what is directly in it. */
const withItsContents = (glob: string): string[] =>
  glob.includes("*") && !glob.endsWith("/") ? [glob] : [glob, `${glob.replace(/\/$/, "")}/**`];

/** A path is also matched as it is spelled, since `app/[id].ts` is both a name and a glob. */
export function judgeOnly(submission: Submission, globs: string[]): Ruling {
  const patterns = globs.flatMap(withItsContents);
  const matches = picomatch(patterns, { dot: true, nonegate: true });
  return judgeConfinedTo(submission, (path) => globs.includes(path) || matches(path));
}

/** A renamed file counts under both of its names. */
export function judgeConfinedTo({ changes }: Submission, isInside: (path: string) => boolean): Ruling {
  const outside = changes.flatMap(pathsOf).filter((path) => !isInside(path));
  const [path] = outside;
  if (path === undefined) return ruling("verified", "No other path changed.");
  return ruling("refuted", `The patch also changes ${listed(outside)}.`, { span: { path } });
}
