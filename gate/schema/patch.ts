import * as z from "zod";

export const Revision = z.object({ commit: z.string(), tree: z.string() });
export type Revision = z.infer<typeof Revision>;

/** The tip of the branch that a patch is aimed at. `behind` counts its commits that the patch lacks. */
export const Target = Revision.extend({ name: z.string(), behind: z.int() });
export type Target = z.infer<typeof Target>;

export const FileVersion = z.object({
  path: z.string(),
  kind: z.enum(["file", "executable", "symlink", "gitlink"]),
  blob: z.string(),
  /** The content as UTF-8 (a symlink's target). Null for a gitlink or a binary file. */
  text: z.string().nullable(),
  /** What the scanners can read of a binary or UTF-16 file. */
  legible: z.string().optional(),
  /** Who imports or reads it on this side, where its name leaves that in doubt and the code tells. */
  readBy: z.enum(["product", "tests"]).optional(),
});
export type FileVersion = z.infer<typeof FileVersion>;

/** `removed` lines from `baseStart` give way to `added` lines from `headStart`. No context; lines count from 1. */
export const Hunk = z.object({ baseStart: z.int(), removed: z.int(), headStart: z.int(), added: z.int() });
export type Hunk = z.infer<typeof Hunk>;

/** One changed file. `base` is null for a new one, `head` for a deleted one; a rename's two paths differ. */
export const Change = z.object({
  /** The path at head, or at base for a deleted file. */
  path: z.string(),
  base: FileVersion.nullable(),
  head: FileVersion.nullable(),
  hunks: z.array(Hunk),
});
export type Change = z.infer<typeof Change>;

/** A recent commit on the base that touched a path which the patch changes. */
export const EarlierChange = z.object({
  commit: z.string(),
  subject: z.string(),
  /** How many commits lie between it and the base. */
  distance: z.int(),
  path: z.string(),
  blobBefore: z.string().nullable(),
  blobAfter: z.string().nullable(),
});
export type EarlierChange = z.infer<typeof EarlierChange>;
