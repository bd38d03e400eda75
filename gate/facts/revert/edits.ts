/** One place where a commit changed a file, as lines without their spacing. */
export interface Edit {
  took: string[];
  put: string[];
}

export const squeeze = (line: string): string => line.replace(/\s+/g, "");
export const hasWords = (line: string): boolean => /[a-zA-Z0-9]{2}/.test(line) || /[\p{L}\p{N}]{2}/u.test(line);

/** A text's lines, and the stretch of them between what both texts start and end with. */
interface Side {
  lines: string[];
  from: number;
  to: number;
}

function sidesOf(old: string[], now: string[]): [Side, Side] {
  const shorter = Math.min(old.length, now.length);
  let [start, end] = [0, 0];
  while (start < shorter && old[start] === now[start]) start++;
  while (start + end < shorter && old[old.length - 1 - end] === now[now.length - 1 - end]) end++;
  const side = (lines: string[]): Side => ({ lines, from: start, to: lines.length - end });
  return [side(old), side(now)];
}

/** Most lines are in both texts letter for letter, so only the others have their spacing taken out. */
function linesOnlyIn({ lines, from, to }: Side, other: Side): Map<string, string> {
  const own = new Set(lines.slice(from, to));
  for (let at = other.from; at < other.to; at++) own.delete(other.lines[at] as string);
  // A length is compared far sooner than a line is hashed.
  const lengths = new Set([...own].map((line) => line.length));
  for (const line of own.size > 0 ? other.lines : []) if (lengths.has(line.length)) own.delete(line);
  return new Map([...own].filter(hasWords).map((line) => [line, squeeze(line)]));
}

/** The runs of `own` lines that are not among the other text's, each under the line before it. */
function runsOf(
  { lines, from, to }: Side,
  own: Map<string, string>,
  others: Map<string, string>,
): Map<string, string[]> {
  const respaced = new Set(others.values());
  const runs = new Map<string, string[]>();
  let [anchor, lastOwn] = ["", -1];
  for (let at = from; at < to && own.size > 0; at++) {
    const text = own.get(lines[at] as string);
    if (text === undefined || respaced.has(text)) continue;
    const above = lines.slice(lastOwn + 1, at).findLast(hasWords);
    if (above !== undefined) anchor = own.get(above) ?? above;
    lastOwn = at;
    if (!runs.get(anchor)?.push(text)) runs.set(anchor, [text]);
  }
  return runs;
}

/** A rough diff in linear time, which is blind to lines that moved or that both texts have somewhere. */
export function editsBetween(before: string, after: string): Edit[] {
  const [old, now] = sidesOf(before.split("\n"), after.split("\n"));
  const [gone, come] = [linesOnlyIn(old, now), linesOnlyIn(now, old)];
  const [taken, put] = [runsOf(old, gone, come), runsOf(now, come, gone)];
  const anchors = new Set([...put.keys(), ...taken.keys()]);
  return [...anchors].map((anchor) => ({ took: taken.get(anchor) ?? [], put: put.get(anchor) ?? [] }));
}
