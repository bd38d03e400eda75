import type { Call } from "./http.ts";

export function pageOf<Item>(items: Item[], { page = "1", per_page = "30" }: Call["params"]): Item[] {
  const end = Number(page) * Number(per_page);
  return items.slice(end - Number(per_page), end);
}
