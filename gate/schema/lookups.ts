import * as z from "zod";

/** What a stage needs from the repository beyond the changed files. The gate asks; `src/assess` fetches. */
export interface Wanted {
  /** Paths to read at base. An unchanged file is the same at head. */
  files?: string[];
  /** Fixed strings to find in the tree at head. */
  searches?: string[];
  blobs?: string[];
  /** The answers may lead to more, as a file leads to those that it imports, so the gate is to be asked again. */
  leadsOn?: boolean;
}

/** The answers. A key that is absent was not asked for; null means that there is no such text. */
export const Lookups = z.object({
  files: z.record(z.string(), z.string().nullable()),
  /** The paths that hold each string. */
  searches: z.record(z.string(), z.array(z.string())),
  blobs: z.record(z.string(), z.string().nullable()),
});
export type Lookups = z.infer<typeof Lookups>;
