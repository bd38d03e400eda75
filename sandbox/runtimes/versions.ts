/** Major, minor and patch as the digits of one number, so that versions compare as numbers do. */
export type Version = number;

export interface Span {
  from: Version;
  below: Version;
}

/** The versions in any of these spans. */
export type Range = Span[];

const RADIX = 10_000;
export const [MAJOR, MINOR, PATCH] = [RADIX ** 2, RADIX, 1];
const PLACES = [MAJOR, MINOR, PATCH];

export const atLeast = (from: Version): Range => [{ from, below: Number.POSITIVE_INFINITY }];
export const ANY = atLeast(0);

/** What follows the numbers, as in `21.0.2-tem`, `1.24rc1` and `3.12.*`, makes no difference. */
const CLAUSE =
  /^(>=|<=|!=|~=|~>|={1,3}|[<>^~])?v?(\d{1,4}(?:\.\d{1,4}){0,2})(?:\.[x*])*((?:[+_-]|(?<=\.\d+\.\d+)\.|[a-z]+\d)[\w.+-]*)?$/i;

const numbersIn = (text: string): number[] => text.split(".").map(Number);
const versionOf = (numbers: number[]): Version =>
  PLACES.reduce((sum, place, index) => sum + place * (numbers[index] ?? 0), 0);

/** The first version in a text, such as a program's answer to `--version`. */
export function versionIn(text: string): Version | null {
  const [found] = text.match(/\d{1,4}(\.\d{1,4}){0,2}/) ?? [];
  return found ? versionOf(numbersIn(found)) : null;
}

/** Down to the place `last`. */
export const formatVersion = (version: Version, last = PATCH): string =>
  PLACES.flatMap((place) => (place >= last ? Math.floor(version / place) % RADIX : [])).join(".");

export const floorTo = (version: Version, place: number): Version => version - (version % place);

export const includes = (range: Range, version: Version): boolean =>
  range.some(({ from, below }) => from <= version && version < below);

export const lowestOf = (range: Range): Version => Math.min(...range.map(({ from }) => from));

export const intersect = (a: Range, b: Range): Range =>
  a
    .flatMap((one) => b.map((other) => [Math.max(one.from, other.from), Math.min(one.below, other.below)] as const))
    .flatMap(([from, below]) => (from < below ? { from, below } : []));

/**
 * Reads npm's, Python's and Poetry's ranges. `series` is the place that names a series of releases: any release of
 * that series meets a pin. Null for a text that is no range.
 */
export function parseRange(text: string, series: number): Range | null {
  const clauses = text
    .replace(/(\S+)\s+-\s+(\S+)/, ">=$1 <=$2")
    .replace(/(?<=[<>=^~])\s+/g, "")
    .match(/[^\s,]+/g);
  let range = clauses && ANY;
  for (const clause of clauses ?? []) {
    const own = /^[x*]$/i.test(clause) ? ANY : parseClause(clause, series);
    range = range && own && intersect(range, own);
  }
  return range;
}

function parseClause(clause: string, series: number): Range | null {
  const [, operator = "", digits] = CLAUSE.exec(clause) ?? [];
  if (!digits) return null;
  const numbers = numbersIn(digits);
  const from = versionOf(numbers);
  const last = PLACES[numbers.length - 1] ?? PATCH;
  const upTo = (place: number): Version => floorTo(from, place) + place;
  switch (operator) {
    case ">=":
      return atLeast(from);
    case ">":
      return atLeast(upTo(last));
    case "<":
      return [{ from: 0, below: from }];
    case "<=":
      return [{ from: 0, below: upTo(last) }];
    case "!=":
      return [{ from: 0, below: from }, ...atLeast(upTo(last))];
    case "^":
      return [{ from, below: upTo(MAJOR) }];
    case "~":
    case "~>":
      return [{ from, below: upTo(Math.max(last, MINOR, series)) }];
    case "~=":
      return [{ from, below: upTo(Math.min(last * RADIX, MAJOR)) }];
    default:
      return [{ from: floorTo(from, series), below: upTo(Math.max(last, series)) }];
  }
}
