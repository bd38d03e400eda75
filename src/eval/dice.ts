import { hash } from "node:crypto";

export interface Dice {
  between(low: number, high: number): number;
  pick<Item>(items: readonly Item[]): Item;
  /** Letters and digits. */
  characters(count: number): string;
}

const ALPHABET = [..."abcdefghijkmnpqrstuvwyzABCDEFGHJKLMNPQRSTUVWYZ0123456789"];

/** The same labels give the same throws, so adding a case changes no other. */
export function diceFor(...labels: (string | number)[]): Dice {
  let throws = 0;
  const below = (limit: number): number => hash("sha256", `${labels}:${throws++}`, "buffer").readUInt32BE() % limit;
  const pick = <Item>(items: readonly Item[]): Item => items[below(items.length)] as Item;
  return {
    pick,
    between: (low, high) => low + below(high - low + 1),
    characters: (count) => Array.from({ length: count }, () => pick(ALPHABET)).join(""),
  };
}
