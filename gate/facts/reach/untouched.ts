import { languageFor } from "../../languages/index.ts";
import type { FileVersion } from "../../schema/patch.ts";
import type { Untouched } from "../../schema/reach.ts";
import type { Submission } from "../../schema/submission.ts";
import { changedCode } from "../code-lines.ts";
import { definitionsOf, isImportLine, namesAround, namesBetween } from "../definitions.ts";
import { roleOf } from "../roles.ts";
import { productChanges } from "./reach.ts";

const MOST_NAMES = 500;

/** The names whose meaning the patch may change. Null where a change lies outside every definition, and may reach any. */
function changedNames(submission: Submission): Set<string> | null {
  const names = new Set<string>();
  for (const change of productChanges(submission)) {
    if (!languageFor(change.path)) return null;
    for (const side of ["base", "head"] as const) {
      const file = change[side];
      if (!file) continue;
      for (const { number } of changedCode(change)[side]) {
        const around = namesAround(file, number);
        const found = around.length === 0 && isImportLine(file, number) ? namesBetween(file, number, number) : around;
        if (found.length === 0 && namesBetween(file, number, number).length > 0) return null;
        for (const name of found) names.add(name);
      }
    }
  }
  return names;
}

/** Those of `names` that the product defines, and whose code leads to no changed line, however indirectly. */
export function untouchedAmong(submission: Submission, files: FileVersion[], names: string[]): Untouched[] {
  const changed = names.length > 0 && changedNames(submission);
  if (!changed) return [];
  const product = files.filter((file) => roleOf(file) === "source");
  const placesOf = (name: string) =>
    product
      .filter(({ text }) => text?.includes(name))
      .flatMap((file) => definitionsOf(file).flatMap((each) => (each.name === name ? { file, ...each } : [])));
  return names.flatMap((name) => {
    const reached = new Set([name]);
    for (const each of reached) {
      if (changed.has(each) || reached.size > MOST_NAMES) return [];
      for (const { file, line, endLine } of placesOf(each))
        for (const used of namesBetween(file, line, endLine)) reached.add(used);
    }
    const [place] = placesOf(name);
    return place ? { name, path: place.file.path } : [];
  });
}
