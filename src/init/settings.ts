import type * as z from "zod";
import { globMatcher } from "../../gate/schema/globs.ts";
import type { Policy, TestSettings } from "../../gate/schema/policy.ts";
import { isInside } from "../../sandbox/tree-view.ts";

/** A policy as its file has it, without the defaults. */
export type Settings = z.input<typeof Policy>;

/** The tests of one folder. */
export interface Site {
  root: string;
  paths: string[];
}

const entryFor = ({ paths: entries = [] }: Settings, { paths: [path = ""] }: Site): number =>
  entries.findLastIndex(({ match, tests }) => tests && globMatcher(match)(path));

export function testsOf(settings: Settings, site: Site): TestSettings {
  const tests = settings.paths?.[entryFor(settings, site)]?.tests ?? settings.tests;
  return tests === "none" ? {} : (tests ?? {});
}

/** Gives one site these settings. The `others` keep theirs, though they lie inside it. */
export function withTests(settings: Settings, site: Site, tests: TestSettings, others: Site[]): Settings {
  const { paths: entries = [] } = settings;
  const at = entryFor(settings, site);
  const entry = entries[at];
  if (entry) return { ...settings, paths: entries.with(at, { ...entry, tests }) };
  const kept = others
    .filter((other) => isInside(site.root, other.root) && entryFor(settings, other) < 0)
    .map((other) => ({ match: other.root, tests: testsOf(settings, other) }))
    .sort((one, other) => one.match.length - other.match.length);
  // A command runs at the repository's root unless it is told otherwise.
  const own =
    site.root === "." ? [] : [{ match: site.root, tests: tests.command ? { directory: site.root, ...tests } : tests }];
  const paths = [...own, ...kept, ...entries];
  return { ...settings, ...(site.root === "." && { tests }), ...(paths.length > 0 && { paths }) };
}

export const withoutTests = (settings: Settings, match: string[]): Settings => ({
  ...settings,
  paths: [...(settings.paths ?? []), { match, tests: "none" }],
});

/** Switches a check off everywhere, or only in `folder`. */
export function withoutCheck(settings: Settings, name: string, folder: string | null): Settings {
  const off = { [name.toLowerCase()]: "off" };
  if (folder) return { ...settings, paths: [...(settings.paths ?? []), { match: folder, checks: off }] };
  return settings.checks === "off" ? settings : { ...settings, checks: { ...settings.checks, ...off } };
}
