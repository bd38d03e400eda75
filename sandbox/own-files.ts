import { dirname, join } from "node:path";

/** Where Assay itself is installed. This file and the bundle that holds it are both one folder down. */
export const OWN_ROOT = dirname(import.meta.dirname);

/** Programs that `script/bootstrap` installed. */
export const OWN_PROGRAMS = join(OWN_ROOT, ".tools", "bin");

/** Files that every sandbox sees, read-only, at `$ASSAY_TOOLS`. */
export const INSIDE_FILES = join(OWN_ROOT, "sandbox", "inside");
