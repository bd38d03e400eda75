import { oneLine, visible } from "../../report/quoting.ts";
import { count } from "../../report/wording.ts";
import type { Attempt } from "./attempt.ts";
import type { Tally } from "./tally.ts";

const LONGEST_LINE = 200;

export function table(rows: (string | number)[][]): string {
  const cells = rows.map((row) => row.map((cell) => visible(oneLine(String(cell), LONGEST_LINE))));
  const widths = (cells[0] ?? []).map((_, column) => Math.max(...cells.map((row) => row[column]?.length ?? 0)));
  const line = (row: string[]): string => row.map((cell, column) => cell.padEnd(widths[column] ?? 0)).join("  ");
  return cells.map((row) => line(row).trimEnd()).join("\n");
}

export const listed = (label: string, names: string[]): string => `${label}: ${visible(names.join(", ")) || "none"}`;

export function tasksText(total: Tally, attempts: Attempt[]): string {
  const { tasks, resolved, verdicts, tokens } = total;
  const rows = attempts.map(({ name, verdict, heldBack, holds }) => [
    name,
    verdict ?? "-",
    heldBack.result,
    "error" in heldBack ? heldBack.error : (holds[0]?.message ?? ""),
  ]);
  return [
    table([["Task", "Gate", "Held-back tests", "Why"], ...rows]),
    "",
    `Resolved ${resolved} of ${count(tasks, "task")} (${Math.floor((1000 * resolved) / tasks) / 10}%)`,
    `Gate: ${verdicts.PASS} passed, ${verdicts.ESCALATE} escalated`,
    `Tokens: ${tokens === null ? "not reported" : `at least ${tokens.toLocaleString("en")}`}`,
    listed("Passed the gate although held-back tests fail", total.wrongPasses),
    listed("Held although held-back tests pass", total.heldThoughResolved),
    listed("Could not be judged", total.unjudged),
  ].join("\n");
}
