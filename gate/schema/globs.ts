import picomatch from "picomatch";

/** Globs as people write them: dot files match, a folder's name covers its contents, and `!` is no negation. */
export function globMatcher(globs: string | string[]): (path: string) => boolean {
  const tidy = [globs]
    .flat()
    .map((glob) => glob.replace(/^\.?\//, "").replace(/\/$/, ""))
    .filter(Boolean);
  const matches = picomatch(
    tidy.flatMap((glob) => (glob.includes("*") ? glob : [glob, `${glob}/**`])),
    { dot: true, nonegate: true },
  );
  return (path) => matches(path);
}
