import { derived } from "../derived.ts";
import { globMatcher } from "../schema/globs.ts";
import type { Policy, Require } from "../schema/policy.ts";

const entriesOf = derived((policy: Policy) =>
  policy.paths.map(({ match, ...settings }) => ({ ...settings, matches: globMatcher(match) })),
);

/** What the policy says of a rule at a path, if anything. */
export function ruleSetting(
  policy: Policy,
  rule: string,
  path: string | undefined,
): Policy["rules"][string] | undefined {
  const entry =
    path === undefined ? undefined : entriesOf(policy).findLast((each) => each.rules?.[rule] && each.matches(path));
  return entry?.rules?.[rule] ?? policy.rules[rule];
}

export const areLinesOff = (policy: Policy, path: string): boolean =>
  (entriesOf(policy).findLast((each) => each.lines && each.matches(path))?.lines ?? policy.lines) === "off";

export const requiredProof = (policy: Policy, path: string): Require =>
  entriesOf(policy).findLast((each) => each.require && each.matches(path))?.require ?? policy.require ?? "none";
