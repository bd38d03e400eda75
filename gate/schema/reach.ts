import * as z from "zod";

const Use = z.object({
  file: z.string(),
  /** Null for every test of the file. */
  title: z.string().nullable(),
  /** How many definitions lie between the test and the changed one. */
  steps: z.int(),
});
export type Use = z.infer<typeof Use>;

/** The tests that lead to one changed file, as the code at head tells it. */
export const Reach = z.object({
  path: z.string(),
  /** The test files that load it, however indirectly, the nearest first. */
  loadedBy: z.array(z.string()),
  /** Each changed definition, with the nearest tests that use it. */
  definitions: z.array(z.object({ name: z.string(), usedBy: z.array(Use) })),
});
export type Reach = z.infer<typeof Reach>;

/** A definition that the description says is changed, and whose code leads to no changed line. */
export const Untouched = z.object({ name: z.string(), path: z.string() });
export type Untouched = z.infer<typeof Untouched>;
