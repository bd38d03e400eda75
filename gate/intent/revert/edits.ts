/** One place where a commit changed a file, as lines without their spacing. */
export interface Edit {
  took: string[];
  put: string[];
}

export const squeeze = (line: string): string => line.replace(/\s+/g, "");
export const hasWords = (line: string): boolean => /[\p{L}\p{N}]{2}/u.test(line);

/** Most lines are in both texts letter for letter, so only the others have their spacing taken out. */
function linesOnlyIn(lines: string[], others: string[]): Map<string, string> {
  const shared = new Set(others);
  return new Map(lines.filter((line) => !shared.has(line) && hasWords(line)).map((line) => [line, squeeze(line)]));
}

/** The runs of `own` lines that are not among the other text's, each under the line before it. */
function runsOf(lines: string[], own: Map<string, string>, others: Map<string, string>): Map<string, string[]> {
  const respaced = new Set(others.values());
  const runs = new Map<string, string[]>();
  let anchor = "";
  for (const line of lines) {
    const text = own.get(line);
    if (text === undefined || respaced.has(text)) anchor = hasWords(line) ? (text ?? line) : anchor;
    else if (!runs.get(anchor)?.push(text)) runs.set(anchor, [text]);
  }
  return runs;
}

/** A rough diff in linear time, which is blind to lines that moved or that both texts have somewhere. */
export function editsBetween(before: string, after: string): Edit[] {
  const [old, now] = [before.split("\n"), after.split("\n")];
  const [gone, come] = [linesOnlyIn(old, now), linesOnlyIn(now, old)];
  const [taken, put] = [runsOf(old, gone, come), runsOf(now, come, gone)];
  const anchors = new Set([...put.keys(), ...taken.keys()]);
  return [...anchors].map((anchor) => ({ took: taken.get(anchor) ?? [], put: put.get(anchor) ?? [] }));
}
