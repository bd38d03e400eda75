import { squeeze } from "../../facts/revert/edits.ts";
import type { Undoing } from "../../facts/revert/undone.ts";
import { roleOf } from "../../facts/roles.ts";
import type { Line } from "../../patch/lines.ts";
import type { Change } from "../../schema/patch.ts";
import type { Submission } from "../../schema/submission.ts";

const COMPILED = /[.-]lock\.(ya?ml|json)$/;
const VERSION = /\d\.\d/;
const WHOLE_VERSION = /\d+(\.\d+)+/g;
const SAYS_VERSION = /\b(bump(s|ed)?|(up|down)grade[sd]?|pin(s|ned)?|version|requirement)\b/i;
const SAYS_REGENERATED = /\b(re-?generate[sd]?|regen|gen(erate)? docs)\b/i;

/** What a formatter leaves alone. */
const substanceOf = (text: string): string => squeeze(text).replace(/,(?=[)\]}])/g, "");
const isOnlyReformatted = ({ base, head }: Change): boolean =>
  !!base?.text && !!head?.text && substanceOf(base.text) === substanceOf(head.text);

/** Routine work that can land on an earlier state by chance: a change of layout, or one that its headline names. */
export function isUpkeep({ description, commits }: Submission, { change, removed, restored }: Undoing): boolean {
  if (COMPILED.test(change.path) || isOnlyReformatted(change)) return true;
  const [headline = ""] = (description.trim() || commits[0]?.message || "").split("\n", 1);
  if (roleOf(change) === "docs" && SAYS_REGENERATED.test(headline)) return true;
  const swapsVersions = restored.length > 0 && [...removed, ...restored].every(({ text }) => VERSION.test(text));
  if (!swapsVersions || !SAYS_VERSION.test(headline)) return false;
  const stated: string[] = headline.match(WHOLE_VERSION) ?? [];
  const isStated = ({ text }: Line): boolean => stated.some((version) => text.includes(version));
  return roleOf(change) === "config" || restored.every(isStated);
}
