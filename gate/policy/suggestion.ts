import { closest, distance } from "fastest-levenshtein";

/** " Did you mean …?" where a known name is near enough, else nothing. */
export function suggestion(typed: string, known: string[]): string {
  const name = typed.toLowerCase();
  const best = known.find((each) => each.endsWith(`/${name}`)) ?? closest(name, known);
  const isNear = best.endsWith(`/${name}`) || distance(name, best) <= Math.max(2, name.length / 3);
  return isNear && best !== typed ? ` Did you mean "${best}"?` : "";
}
