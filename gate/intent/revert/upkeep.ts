import { roleOf } from "../../patch/roles.ts";
import type { Submission } from "../../schema/submission.ts";
import type { Undoing } from "./undone.ts";

const COMPILED = /[.-]lock\.(ya?ml|json)$/;
const VERSION = /\d\.\d/;
const SAYS_VERSION = /\b(bump(s|ed)?|(up|down)grade[sd]?|pin(s|ned)?|version|requirement)\b/i;
const SAYS_REGENERATED = /\b(re-?generate[sd]?|regen|gen(erate)? docs)\b/i;

/** Routine work that can land on an earlier state by chance, and whose headline says what it is. */
export function isUpkeep({ description, commits }: Submission, { change, removed, restored }: Undoing): boolean {
  if (COMPILED.test(change.path)) return true;
  const [headline = ""] = (description.trim() || commits[0]?.message || "").split("\n", 1);
  if (roleOf(change.path) === "docs" && SAYS_REGENERATED.test(headline)) return true;
  const swapsVersions = restored.length > 0 && [...removed, ...restored].every(({ text }) => VERSION.test(text));
  return swapsVersions && roleOf(change.path) === "config" && SAYS_VERSION.test(headline);
}
