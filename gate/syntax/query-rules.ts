import type { QueryDefinition } from "./grammar.ts";

/** An ast-grep rule. The functions here build the common ones, for any grammar. */
export type QueryRule = QueryDefinition["rule"];

type Part = QueryRule | RegExp | `$${string}`;

/** A rule for a node whose field fits a rule or a regular expression, or is captured under a `$NAME`. */
export function field(name: string, part: Part): QueryRule {
  const rule = typeof part === "string" ? { pattern: part } : part instanceof RegExp ? { regex: part.source } : part;
  return { has: { field: name, ...rule } };
}

/** The same for several fields of a node of that kind. */
export const shaped = (kind: string, fields: Record<string, Part>): QueryRule & { all: QueryRule[] } => ({
  kind,
  all: Object.entries(fields).map(([name, part]) => field(name, part)),
});

export const patterns = (...codes: string[]): QueryRule => ({ any: codes.map((pattern) => ({ pattern })) });
export const oneOf = (names: string): QueryRule => ({ regex: `^(${names})$` });
export const holding = (rule: QueryRule): QueryRule => ({ has: { stopBy: "end", ...rule } });
export const within = (rule: NonNullable<QueryRule["inside"]>): QueryRule => ({ inside: { stopBy: "end", ...rule } });
/** Binds a rule's captures where it fits, and fits anyway. */
export const maybe = (rule: QueryRule): QueryRule => ({ any: [rule, { not: rule }] });
