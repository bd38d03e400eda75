import * as z from "zod";

const Runs = z.array(z.looseObject({}));

/** Release 0.1.0 kept a list of runs for each purpose. What the runs hold is checked after the migration. */
const ReleasedSuite = z.looseObject({
  runs: z.never().optional(),
  base: Runs,
  head: Runs,
  baseTestsOnHead: Runs,
  headTestsOnBase: Runs,
  without: z.array(z.object({ path: z.string(), run: z.looseObject({}) })),
});

/** Gives a suite of release 0.1.0 today's shape, and leaves any other value as it is. */
export function migrateSuite(value: unknown): unknown {
  const { data } = ReleasedSuite.safeParse(value);
  if (!data) return value;
  const { base, head, baseTestsOnHead, headTestsOnBase, without, ...suite } = data;
  const lists = { base, head, "base-tests-on-head": baseTestsOnHead, "head-tests-on-base": headTestsOnBase };
  const runs = [
    ...Object.entries(lists).flatMap(([purpose, list]) => list.map((run) => ({ ...run, purpose }))),
    ...without.map(({ path, run }) => ({ ...run, purpose: "without", path })),
  ];
  return { ...suite, runs };
}
