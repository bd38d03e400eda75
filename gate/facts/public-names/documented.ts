import { posix } from "node:path";
import type { Submission } from "../../schema/submission.ts";
import { isProse } from "../roles.ts";
import type { Surface } from "./surface.ts";

const FOR_USERS = /(^|\/)README[^/]*$|(^|\/)(docs?|documentation)\//i;
const HISTORY = /^(change|history|news|release)/i;
const MOST_PAGES = 8;

const isManual = (path: string): boolean =>
  FOR_USERS.test(path) && !HISTORY.test(posix.basename(path)) && isProse({ path });

/** Whether the base's manual writes this name as code. It must have been searched for. */
export function isDocumented({ changes, lookups }: Submission, base: Surface, name: string): boolean {
  const word = name.replace(/[^\p{L}\p{N}_]/gu, (mark) => `[\\u{${mark.codePointAt(0)?.toString(16)}}]`);
  const asCode = new RegExp(`(?:[\`.]|::|(?:import|from|use) [\\w, {]{0,200}?)\\b${word}\\b|\\b${word}[\`(]`, "u");
  const found = Object.hasOwn(lookups.searches, name) ? (lookups.searches[name] ?? []) : [];
  const pages = [
    ...changes.flatMap((each) => each.base?.path ?? []).filter(isManual),
    ...found.filter(isManual).slice(0, MOST_PAGES),
  ];
  return pages.map((path) => base.read(path)).some((text) => asCode.test(text));
}
