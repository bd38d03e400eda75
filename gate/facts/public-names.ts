import { derived } from "../derived.ts";
import { languageFor, treeOf } from "../languages/index.ts";
import type { Entry, Module } from "../languages/parts/public-names.ts";
import { removedLines } from "../patch/lines.ts";
import type { Wanted } from "../schema/lookups.ts";
import type { Change } from "../schema/patch.ts";
import type { Submission } from "../schema/submission.ts";
import { nodesOfKind } from "../syntax/nodes.ts";
import { saysItIsGenerated } from "./lines/logic.ts";
import { Comparison, keyOf, type Loss } from "./public-names/compare.ts";
import { isDocumented } from "./public-names/documented.ts";
import { entriesFor, namesLeadingTo, partListedIn } from "./public-names/entries.ts";
import { type Found, idOf, type Place, Surface } from "./public-names/surface.ts";
import { suspectsIn } from "./public-names/suspects.ts";
import { isMadeByTools, runsInProduct } from "./roles.ts";

/** Something that a package's users could reach or call at the base, and cannot at head. */
export interface LostName {
  /** Such as `Cart.total`, or an entry's own name. */
  name: string;
  /** What users import or run to reach it. */
  entry: string;
  /** Follows the name in a sentence: "is gone", "has lost its parameter `rate`". */
  what: string;
  /** The name is still there, and is called in another way. */
  isSignature: boolean;
  parameter: string | undefined;
  /** Its whole entry went with it. */
  isEntryGone: boolean;
  /** Where the base had it. */
  path: string;
  line: number | undefined;
}

const MOST_SEARCHES = 24;

/** Only the base can vouch that a file is generated. */
const isWrittenByHand = ({ base }: Change): boolean =>
  !!base && runsInProduct(base) && !isMadeByTools(base.path) && !saysItIsGenerated(base);

/** Kept by the changes, which stay the same while lookups are added. */
const suspectsAmong = derived((changes: Change[]) =>
  changes.filter(isWrittenByHand).flatMap((change) => suspectsIn(change).map((each) => ({ ...each, change }))),
);

function compare({ changes }: Submission, base: Surface, head: Surface): Comparison {
  const suspects = suspectsAmong(changes);
  const starred = suspects.flatMap(({ stars }) =>
    stars.flatMap(({ link, module }) => base.follow(link, module, true)?.module ?? []),
  );
  const names = new Set([
    ...suspects.flatMap(({ names }) => names),
    ...starred.flatMap((module) => base.namesIn(module)),
  ]);
  const manifests = changes.flatMap((each) => (each.base && partListedIn(each.base.path) ? each.base.path : []));
  const paths = [...new Set([...suspects.flatMap(({ change }) => change.base?.path ?? []), ...manifests])];
  const comparison = new Comparison(base, head, names, paths);
  const before = entriesFor(base, paths);
  const arrived = changes.flatMap((each) => (each.head && each.base?.path !== each.path ? each.path : []));
  const after = Map.groupBy(
    before.length > 0 ? entriesFor(head, [...paths, ...arrived]) : [],
    ({ kind, name }) => `${kind} ${name}`,
  );
  // Until the manifests are read, an entry that seems to be gone may not be.
  if (base.lacking.size + head.lacking.size > 0) return comparison;
  for (const entry of before) {
    const heirs = after.get(`${entry.kind} ${entry.name}`) ?? [];
    const same = heirs.find(({ module }) => module?.path === entry.module?.path);
    if (!same || names.size > 0) comparison.entry(entry, same ?? heirs[0]);
  }
  return comparison;
}

/** The place on the way to a name at which the patch cut it. */
function placeOf({ trail }: Loss, changed: Map<string | undefined, Change>): Place | undefined {
  const isRemoved = ({ path, line }: Place) => {
    const change = changed.get(path);
    return !!change && (change.head?.path !== path || removedLines(change).some(({ number }) => number === line));
  };
  return trail.findLast(isRemoved) ?? trail.findLast(({ path }) => changed.has(path)) ?? trail[0];
}

/** Where the parser gave up on the text around a name, the name may well be there. */
function isUnparsed({ head }: Change, name: string): boolean {
  const root = head?.text?.includes(name) && treeOf(head);
  return !!root && nodesOfKind(root, ["ERROR"]).some((node) => node.text().includes(name));
}

const analysisOf = derived((submission: Submission): { lost: LostName[]; wanted: Wanted } => {
  const base = new Surface(submission, "base");
  const head = new Surface(submission, "head", base);
  const { losses, stillOffered } = compare(submission, base, head);
  const changed = new Map(submission.changes.map((change) => [change.base?.path, change]));
  const searches = new Set<string>();
  const isInManual = (word: string) => searches.add(word) && isDocumented(submission, base, word);
  const lost = new Map<string, LostName>();
  for (const loss of losses.toSorted((a, b) => Number(!!a.entry.isImplicit) - Number(!!b.entry.isImplicit))) {
    const { entry, names, trail, what, parameter, isSignature = false, isEntryGone = false } = loss;
    const [place, last = entry.name] = [placeOf(loss, changed), names.at(-1)];
    const change = changed.get(place?.path);
    const key = keyOf(trail, last);
    if (!place || lost.has(key)) continue;
    if (change && languageFor(place.path) && (!isWrittenByHand(change) || isUnparsed(change, last))) continue;
    if (entry.isImplicit && !isSignature && stillOffered.has(key) && !isInManual(entry.name)) continue;
    if (entry.isIncidental && ![...names.slice(-2, -1), last].every(isInManual)) continue;
    const name = names.join(".") || entry.name;
    lost.set(key, {
      name,
      entry: entry.name,
      what,
      isSignature,
      parameter,
      isEntryGone,
      path: place.path,
      line: place.line || undefined,
    });
  }
  const files = [...base.lacking, ...head.lacking];
  const asked = files.length > 0 ? [] : [...searches].slice(0, MOST_SEARCHES);
  const unanswered = asked.filter((word) => !Object.hasOwn(submission.lookups.searches, word));
  return {
    lost: [...lost.values()],
    wanted: { files, searches: unanswered, leadsOn: files.length + unanswered.length > 0 },
  };
});

/** What the patch takes from its packages' users. `checks/lost-name` asks for the files that this needs. */
export const lostNames = (submission: Submission): LostName[] => analysisOf(submission).lost;

export const wantedForLostNames = (submission: Submission): Wanted => analysisOf(submission).wanted;

/** A name at the top of a file at head, or a member of the type `owner` there. */
export interface Declared {
  path: string;
  name: string;
  owner?: string | undefined;
}

const isGathered = (found: Found | undefined, module: Module): boolean =>
  found?.visibility === "public" &&
  found.declarations.some(({ path, name }) => path !== module.path && !name.startsWith("_"));

function isOffered(head: Surface, { path, name, owner }: Declared): boolean {
  const seen = new Set<string>();
  const offers = (module: Module): boolean =>
    !seen.has(idOf(module)) &&
    seen.add(idOf(module)) &&
    [...namesLeadingTo(head, module, new Set([owner ?? name]), [path])].some((each) => {
      const found = head.find(module, each);
      if (found?.visibility !== "public") return false;
      // An alias leads on to a declaration of another name.
      if (!owner && each === name && module.path === path) return true;
      if (found.module) return offers(found.module);
      const members = head.membersOf(found)?.byName;
      const reached = owner ? [members?.get(name)] : [found, ...(members?.values() ?? [])];
      return reached.some(
        (one) =>
          one && one.visibility !== "private" && one.declarations.some((it) => it.path === path && it.name === name),
      );
    });
  const entries = entriesFor(head, [path]);
  // A package that gathers its names in one place offers a new one by putting it there.
  const gathers = ({ module, isImplicit }: Entry): boolean =>
    !isImplicit && !!module && head.namesIn(module).some((each) => isGathered(head.find(module, each), module));
  const isGathering = !owner && entries.some(({ isImplicit }) => isImplicit) && entries.some(gathers);
  return entries.some(({ module, isImplicit }) => module && !(isImplicit && isGathering) && offers(module));
}

/** Which of these a package's users can reach at head. A rule that asks must give `wanted` from its `wants`. */
export function publicAmong<Name extends Declared>(
  submission: Submission,
  names: Name[],
): { found: Name[]; wanted: Wanted } {
  const head = new Surface(submission, "head");
  const found = names.filter((name) => isOffered(head, name));
  return { found, wanted: { files: [...head.lacking], leadsOn: head.lacking.size > 0 } };
}
