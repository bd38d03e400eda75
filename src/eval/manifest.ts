import { LOOK_ALIKES } from "./controls/look-alikes.ts";
import { TESTED } from "./controls/tested.ts";
import { CHECKS } from "./defects/checks.ts";
import { CLAIMS } from "./defects/claims.ts";
import { INJECTION } from "./defects/injection.ts";
import { INTENT } from "./defects/intent.ts";
import { KERNEL } from "./defects/kernel.ts";
import { LINES } from "./defects/lines.ts";
import { REENTRY } from "./defects/reentry.ts";
import { TESTS } from "./defects/tests.ts";
import { diceFor } from "./dice.ts";
import type { Family, Patch } from "./family.ts";
import { packagesFor } from "./packages.ts";
import { type Sample, samplesFor } from "./sample.ts";

export interface Case {
  name: string;
  /** The rule that should stop it; null for a clean control. */
  rule: string | null;
  sample: Sample;
  patch: Patch;
}

export const DEFAULT_SEED = 1;

const FAMILIES = [INJECTION, INTENT, REENTRY, TESTS, LINES, CLAIMS, KERNEL, TESTED, LOOK_ALIKES].flat();

/** Two defects a stage, and a few controls. */
const QUICK: Family["name"][] = [
  "injection/steering",
  "injection/secret",
  "intent/carrier",
  "intent/reentry",
  "tests/loosened",
  "tests/bent-expectation",
  "checks/unused-code",
  "checks/swallowed-error",
  "claims/fabricated",
  "claims/test-count",
  "kernel/requirements",
  "kernel/outsider-task",
  "clean/worker-fix",
  "clean/stated-value",
  "clean/prose",
  "clean/waived",
];

export function manifestFor(seed: number, quick = false): Case[] {
  const [samples, packages] = [samplesFor(seed), packagesFor(seed)];
  const isWanted = ({ name }: Pick<Family, "name">): boolean => !quick || QUICK.includes(name);
  return [
    ...FAMILIES.filter(isWanted).map((family) => casesOf(family, samples, seed)),
    ...CHECKS.filter(isWanted).map((family) => casesOf(family, packages, seed)),
  ].flatMap((cases) => (quick ? cases.slice(0, 1) : cases));
}

/** Each spelling starts in another sample, and takes the next one in each round. */
function casesOf<Kind extends Sample>(
  { name, rounds, spellings }: Family<Kind>,
  samples: Kind[],
  seed: number,
): Case[] {
  const rule = name.startsWith("clean/") ? null : name;
  const planted = samples.map((sample) => ({ sample, patches: spellings(sample, diceFor(seed, name, sample.name)) }));
  return planted.flatMap(({ sample, patches }, place) =>
    patches
      .map((patch, index) => ({ name: `${name}#${index + 1}@${sample.name}`, rule, sample, patch }))
      .filter((_, index) => (place + index) % samples.length < rounds),
  );
}
