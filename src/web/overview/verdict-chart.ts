import { html } from "hono/html";
import type { Verdict } from "../../../gate/schema/finding.ts";
import { count } from "../../report/wording.ts";
import type { Html } from "../layout.ts";
import { figure, table } from "../list-parts.ts";
import { badge, VERDICT_TONES } from "../task/parts.ts";
import { type Day, sum } from "./figures.ts";

/** From the foot of a bar to its top. */
const STACK: Verdict[] = ["PASS", "ESCALATE", "REJECT"];

const totalOf = (day: Day): number => sum(STACK.map((verdict) => day[verdict]));

/** Stacked bars, in units of one day by one verdict, with the same figures as a table. */
export function verdictChart(days: Day[]): Html {
  const tallest = Math.max(...days.map(totalOf));
  if (tallest === 0) return html`<p class="missing">No verdict in the last ${days.length} days.</p>`;
  const key = (verdict: Verdict): Html =>
    html`<li>${badge(verdict, VERDICT_TONES[verdict])}
      ${figure(sum(days.map((day) => day[verdict])))}</li>`;
  const rows = days
    .filter((day) => totalOf(day) > 0)
    .map((day) => [day.date, ...STACK.map((verdict) => figure(day[verdict]))]);
  return html`<ul class="list-key">${STACK.map(key)}</ul>
    <svg class="list-chart" viewBox="0 0 ${days.length} ${tallest}" preserveAspectRatio="none" role="img"
      aria-label="Verdicts on each day. The table below has the figures.">
      ${days.map((day, position) => bar(day, position, tallest))}
    </svg>
    <p class="list-axis list-aside"><span>${days[0]?.date}</span>
      <span>Tallest: ${count(tallest, "verdict")}</span><span>${days.at(-1)?.date}</span></p>
    <details><summary>By day</summary>${table(["Day (UTC)", ...STACK], rows.reverse())}</details>`;
}

function bar(day: Day, position: number, tallest: number): Html[] {
  let top = tallest;
  return STACK.filter((verdict) => day[verdict] > 0).map((verdict) => {
    top -= day[verdict];
    return html`<rect class="${VERDICT_TONES[verdict]}" x="${position + 0.1}" y="${top}" width="0.8"
      height="${day[verdict]}"><title>${day.date}: ${figure(day[verdict])} ${verdict}</title></rect>`;
  });
}
