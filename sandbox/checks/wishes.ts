import { globMatcher } from "../../gate/schema/globs.ts";
import type { Policy } from "../../gate/schema/policy.ts";

/** What the policy says of the checks for some changed paths. */
export interface Wishes {
  /** Those for which checks are not switched off altogether. */
  paths: string[];
  commands: { name: string; command: string }[];
  /** Whether a check of these names is off, or has the policy's command in its place, for every one of the paths. */
  overrules(names: string[]): boolean;
}

export function wishesOf(policy: Policy, changed: string[]): Wishes {
  const entries = policy.paths.flatMap(({ match, checks }) =>
    checks ? [{ matches: globMatcher(match), checks }] : [],
  );
  const settings = new Map<string, Record<string, string>>();
  for (const path of changed) {
    const layers = [policy.checks ?? {}, ...entries.filter(({ matches }) => matches(path)).map(({ checks }) => checks)];
    if (layers.at(-1) !== "off") settings.set(path, Object.assign({}, ...layers.slice(layers.lastIndexOf("off") + 1)));
  }
  const named = [...settings.values()].flatMap(Object.entries).filter(([, command]) => command !== "off");
  return {
    paths: [...settings.keys()],
    commands: [...new Map(named.map(([name, command]) => [`${name} ${command}`, { name, command }])).values()],
    overrules: (names) =>
      settings.values().every((own) => names.some((name) => Object.hasOwn(own, name.toLowerCase()))),
  };
}
