import type { Turn } from "./model.ts";

/** A turn never changes, and is part of every later question, so it is measured once. */
const sizes = new WeakMap<Turn, number>();

/** In characters, as JSON with a comma after each turn. */
export function sizeOf(turns: Turn[]): number {
  let total = 0;
  for (const turn of turns) {
    const size = sizes.get(turn) ?? JSON.stringify(turn).length + 1;
    sizes.set(turn, size);
    total += size;
  }
  return total;
}
