/** One place where a commit changed a file, as lines without their spacing. */
export interface Edit {
  took: string[];
  put: string[];
}

export const squeeze = (line: string): string => line.replace(/\s+/g, "");
export const hasWords = (line: string): boolean => /[\p{L}\p{N}]{2}/u.test(line);

const wordyLines = (text: string): string[] => text.split("\n").filter(hasWords).map(squeeze);

/** The runs of `lines` that `others` lacks, each under the line before it. */
function runsOnlyIn(lines: string[], others: string[]): Map<string, string[]> {
  const shared = new Set(others);
  const runs = new Map<string, string[]>();
  let anchor = "";
  for (const line of lines) {
    if (shared.has(line)) anchor = line;
    else if (!runs.get(anchor)?.push(line)) runs.set(anchor, [line]);
  }
  return runs;
}

/** A rough diff in linear time, which is blind to lines that moved or that both texts have somewhere. */
export function editsBetween(before: string, after: string): Edit[] {
  const [old, now] = [wordyLines(before), wordyLines(after)];
  const [taken, put] = [runsOnlyIn(old, now), runsOnlyIn(now, old)];
  const anchors = new Set([...put.keys(), ...taken.keys()]);
  return [...anchors].map((anchor) => ({ took: taken.get(anchor) ?? [], put: put.get(anchor) ?? [] }));
}
