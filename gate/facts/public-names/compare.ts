import type { Entry, Module } from "../../languages/parts/public-names.ts";
import { namesLeadingTo } from "./entries.ts";
import { type Break, breakIn } from "./signatures.ts";
import { type Found, idOf, type Place, type Surface } from "./surface.ts";

export interface Loss extends Break {
  entry: Entry;
  /** The way to it from the entry, such as a type and its method. Empty for the entry itself. */
  names: string[];
  /** At the base. */
  trail: Place[];
  isSignature?: boolean;
  isEntryGone?: boolean;
}

/** Types hold types, and may hold themselves. */
const DEEPEST = 8;

export const keyOf = (trail: Place[], name = ""): string => `${trail.at(-1)?.path} ${trail.at(-1)?.line} ${name}`;

/** Walks what entries offered at the base, as far as it leads to some names, and looks for the same at head. */
export class Comparison {
  readonly losses: Loss[] = [];
  /** The declarations that an entry which is not implicit still offers. */
  readonly stillOffered = new Set<string>();
  readonly #base: Surface;
  readonly #head: Surface;
  readonly #names: Set<string>;
  readonly #paths: string[];
  readonly #seen = new Set<string>();

  constructor(base: Surface, head: Surface, names: Set<string>, paths: string[]) {
    this.#base = base;
    this.#head = head;
    this.#names = names;
    this.#paths = paths;
  }

  entry(entry: Entry, now: Entry | undefined): void {
    const before = this.losses.length;
    if (entry.module && (!now || now.module)) this.#module(entry, [], entry.module, now?.module);
    if (now) return;
    const listing = entry.listedIn ? [{ path: entry.listedIn, line: 0 }] : [];
    const what = entry.kind ? `is no longer a ${entry.kind}` : "is gone";
    if (this.losses.length === before) this.losses.push({ entry, names: [], trail: [], what });
    for (const loss of this.losses.slice(before))
      Object.assign(loss, { trail: [...listing, ...loss.trail], isEntryGone: true });
  }

  #module(entry: Entry, way: string[], old: Module, now: Module | undefined): void {
    const key = `${entry.name} ${idOf(old)} ${now && idOf(now)}`;
    if (this.#seen.has(key)) return;
    this.#seen.add(key);
    const isSame = now && idOf(now) === idOf(old);
    const names = isSame ? namesLeadingTo(this.#base, old, this.#names, this.#paths) : this.#base.namesIn(old);
    const isOpen = now && !this.#head.withStars(now).unread.isSubsetOf(this.#base.withStars(old).unread);
    for (const name of names) {
      const before = this.#base.find(old, name);
      if (before?.visibility !== "public") continue;
      const after = now && this.#head.find(now, name);
      if (after || !isOpen) this.#name(entry, [...way, name], before, after);
    }
  }

  #name(entry: Entry, names: string[], old: Found, now: Found | undefined): void {
    const { trail } = old;
    if (!now || now.visibility === "private") {
      this.losses.push({ entry, names, trail, what: now ? "is no longer public" : "is gone" });
      return;
    }
    if (!entry.isImplicit) this.stillOffered.add(keyOf(trail, names.at(-1)));
    if (old.module && now.module) this.#module(entry, names, old.module, now.module);
    const signaturesOf = ({ declarations }: Found) => declarations.flatMap(({ signatures = [] }) => signatures);
    const broken = breakIn(signaturesOf(old), signaturesOf(now));
    if (broken) this.losses.push({ entry, names, trail: trail.slice(-1), isSignature: true, ...broken });

    const before = names.length < DEEPEST ? this.#base.membersOf(old) : undefined;
    const after = before && this.#head.membersOf(now);
    const key = `${entry.name} ${keyOf(trail, names.at(-1))}`;
    if (!before || !after || this.#seen.has(key)) return;
    this.#seen.add(key);
    const mayInherit = !after.unread.isSubsetOf(before.unread);
    for (const [name, member] of before.byName) {
      const heir = after.byName.get(name);
      if (member.visibility === "public" && (heir || !mayInherit))
        this.#name(entry, [...names, name], { ...member, trail: [...trail.slice(-1), ...member.trail] }, heir);
    }
  }
}
