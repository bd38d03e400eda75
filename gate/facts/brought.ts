import { overlapsAdded } from "../patch/lines.ts";
import type { Change, FileVersion } from "../schema/patch.ts";
import { keepsItsUse, type Side, sidesOf } from "./sides.ts";

/** One match of a scanner in one version of a file. */
export interface Sign {
  line: number;
  /** Equal for two signs that are the same thing, wherever they stand. */
  identity: string;
  /** More of what the file already had, by this looser name, is nothing new. */
  sort?: string | undefined;
  /** It acts on the folder or package that it is in, so it is new when it comes from another file. */
  local?: true;
}

export type Brought<Seen extends Sign> = Seen & { file: FileVersion };

/** Uses up one sign with that identity. */
const take = (stock: Map<string, Sign[]>, { identity }: Sign): boolean => !!stock.get(identity)?.pop();

/**
 * What head has and base had not. Each sign that the base lost excuses one like it, in a file of the same use, so a
 * move is quiet. A deleted line in which `detect` saw nothing excuses nothing.
 */
export function broughtBy<Seen extends Sign>(changes: Change[], detect: (side: Side) => Seen[]): Brought<Seen>[] {
  const seenAt = (side: Side | null): Seen[] => (side ? detect(side) : []);
  const compared = changes.map((change) => compare(change, seenAt));
  const fresh = compared.flatMap((each) => each.fresh);
  if (fresh.every((sign) => sign.local)) return fresh;
  const lost = Map.groupBy(
    compared.flatMap((each) => each.lost()),
    (sign) => sign.identity,
  );
  return fresh.filter((sign) => {
    const twins = sign.local ? [] : (lost.get(sign.identity) ?? []);
    const moved = twins.findLastIndex((twin) => keepsItsUse(twin.file, sign.file));
    if (moved >= 0) twins.splice(moved, 1);
    return moved < 0;
  });
}

/** One file's two sides. Most heads show nothing, and then the base is read only if a move needs it. */
function compare<Seen extends Sign>(change: Change, seenAt: (side: Side | null) => Seen[]) {
  const { base, head } = sidesOf(change);
  const placed = (side: Side | null): Brought<Seen>[] =>
    side ? seenAt(side).map((sign) => ({ ...sign, file: side.file })) : [];
  const now = placed(head);
  if (now.length === 0) return { fresh: now, lost: () => placed(base) };
  const before = placed(base);
  if (!base || !head || !keepsItsUse(base.file, head.file)) return { fresh: now, lost: () => before };
  const stock = Map.groupBy(before, (sign) => sign.identity);
  const sorts = new Set(before.map((sign) => sign.sort));
  // Of two equal signs, the one on an unchanged line counts as the old one.
  const isAdded = (sign: Sign): number => Number(overlapsAdded(change, sign.line));
  const fresh = now
    .sort((one, other) => isAdded(one) - isAdded(other))
    .filter((sign) => !take(stock, sign) && !(sign.sort && sorts.has(sign.sort)))
    .sort((one, other) => one.line - other.line);
  return { fresh, lost: () => [...stock.values()].flat() };
}
