import type { Usage } from "../../../gate/schema/opinions.ts";

export interface Spending {
  model: string;
  calls: number;
  /** Null where the provider never said. */
  tokens: number | null;
  /** Calls whose tokens the provider did not say, which make `tokens` a floor. */
  uncounted: number;
}

export function spendingOf({ model, calls, tokens }: Usage): Spending {
  return { model, calls, tokens, uncounted: tokens === null ? calls : 0 };
}

/** One total for each model that was called. */
export function totalsByModel(spendings: Spending[]): Spending[] {
  const totals = new Map<string, Spending>();
  for (const next of spendings.filter(({ calls }) => calls > 0)) {
    const total = totals.get(next.model);
    totals.set(next.model, total ? added(total, next) : next);
  }
  return [...totals.values()];
}

const added = (one: Spending, other: Spending): Spending => ({
  model: one.model,
  calls: one.calls + other.calls,
  tokens: one.tokens === null ? other.tokens : one.tokens + (other.tokens ?? 0),
  uncounted: one.uncounted + other.uncounted,
});
