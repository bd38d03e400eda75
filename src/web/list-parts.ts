import { html } from "hono/html";
import { oneLine } from "../report/quoting.ts";
import { count } from "../report/wording.ts";
import type { Html } from "./layout.ts";
import { shown } from "./shown.ts";

export interface ListPage {
  title: string;
  body: Html;
}

/** Untrusted text on one line. */
export const brief = (text: string, longest = 300): string => oneLine(shown(text), longest);

export const figure = (number: number): string => number.toLocaleString("en");

export const missing = (why: string): Html => html`<span class="missing">${why}</span>`;

export const ruleName = (rule: string): Html => html`<code>${brief(rule, 80)}</code>`;

const UNITS = [
  { name: "day", milliseconds: 86_400_000 },
  { name: "hour", milliseconds: 3_600_000 },
  { name: "minute", milliseconds: 60_000 },
  { name: "second", milliseconds: 1000 },
];

/** In the largest unit of which there are at least two. */
export function duration(milliseconds: number): string {
  const unit = UNITS.find((each) => milliseconds >= 2 * each.milliseconds);
  return unit ? count(Math.round(milliseconds / unit.milliseconds), unit.name) : "under 2 seconds";
}

type Cell = Html | Html[] | string;

/** The first cell of each row names it. */
export function table(headings: string[], rows: Cell[][]): Html {
  const row = ([name, ...cells]: Cell[]): Html =>
    html`<tr><th scope="row">${name}</th>${cells.map((cell) => html`<td>${cell}</td>`)}</tr>`;
  return html`<table class="list-table">
    <thead><tr>${headings.map((heading) => html`<th scope="col">${heading}</th>`)}</tr></thead>
    <tbody>${rows.map(row)}</tbody>
  </table>`;
}

const MOST_DAMAGED_NAMED = 5;

export function damageNotice(tasks: string[]): Html | null {
  if (tasks.length === 0) return null;
  const named = tasks.slice(0, MOST_DAMAGED_NAMED).join(", ");
  return html`<p class="notice reject">The trail is damaged for ${count(tasks.length, "task")}, so this page may be
    behind: ${brief(named)}${tasks.length > MOST_DAMAGED_NAMED ? "…" : "."} Run <code>assay trail verify</code>.</p>`;
}
