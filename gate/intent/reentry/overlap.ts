const THRESHOLD = 0.7;
const FEWEST_SHINGLES = 6;

/** Re-entry's one measure, for words and for code: the share of `part`'s hashed shingles that `whole` holds. */
export const liesMostlyIn = (part: string[], whole: ReadonlySet<string>): boolean =>
  part.length > 0 && part.filter((shingle) => whole.has(shingle)).length / part.length >= THRESHOLD;

/** A handful of shingles could be anyone's, so a match on them needs other evidence too. */
export const isDistinctive = (shingles: string[]): boolean => shingles.length >= FEWEST_SHINGLES;
