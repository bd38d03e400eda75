import { html } from "hono/html";
import { count } from "../report/wording.ts";
import { isWorking, type Status } from "../supervisor/transitions.ts";
import type { Hold } from "./index/holds.ts";
import type { Summary } from "./index/summary.ts";
import type { CanRead, TaskIndex } from "./index/task-index.ts";
import type { Html } from "./layout.ts";
import { brief, damageNotice, duration, figure, type ListPage, ruleName } from "./list-parts.ts";
import { badge, sentence, VERDICT_TONES } from "./task/parts.ts";

export const TASKS_A_PAGE = 25;
const MOST_HOLDS = 3;

/** A `page` counts from 1, and one that does not exist gives the nearest that does. */
export function inboxPage({ index, canRead, page }: { index: TaskIndex; canRead: CanRead; page: number }): ListPage {
  const tasks = index.tasks(canRead);
  const oldestFirst = (isListed: (status: Status) => boolean): Summary[] =>
    tasks.filter(({ route }) => isListed(route.status)).sort((one, other) => one.since - other.since);
  const held = oldestFirst((status) => status === "held").filter(({ isAdvisory }) => !isAdvisory);
  const working = oldestFirst(isWorking);
  const stopped = oldestFirst((status) => status === "stopped");
  const pages = Math.max(1, ...[held, working, stopped].map(({ length }) => Math.ceil(length / TASKS_A_PAGE)));
  const current = Math.min(Math.max(1, Math.trunc(page) || 1), pages);
  const body = html`<div class="list-page">
    <h1>Inbox</h1>
    ${damageNotice(index.damaged(canRead))}
    ${held.length === 0 ? html`<p class="missing">Nothing is waiting for a person.</p>` : null}
    ${section("Waiting for a person", held, current, heldItem)}
    ${section("At work", working, current, plainItem)}
    ${section("Stopped", stopped, current, plainItem)}
    ${pager(current, pages)}
  </div>`;
  return { title: held.length > 0 ? `Inbox (${figure(held.length)})` : "Inbox", body };
}

function section(heading: string, tasks: Summary[], page: number, item: (task: Summary) => Html): Html | null {
  const onPage = tasks.slice((page - 1) * TASKS_A_PAGE, page * TASKS_A_PAGE);
  if (onPage.length === 0) return null;
  return html`<section>
    <h2>${heading} <span class="list-aside">${count(tasks.length, "task")}, oldest first</span></h2>
    <ol class="list-tasks">${onPage.map(item)}</ol>
  </section>`;
}

function heldItem(task: Summary): Html {
  const verdict = task.isRejected ? "REJECT" : "ESCALATE";
  const others = task.holds.length - MOST_HOLDS;
  return html`<li>
    ${headline(task, badge(verdict, VERDICT_TONES[verdict]))}
    ${task.holds.slice(0, MOST_HOLDS).map((hold) => holdText(hold, task))}
    ${others > 0 ? html`<p class="list-aside">And ${count(others, "more reason")}.</p>` : null}
  </li>`;
}

function plainItem(task: Summary): Html {
  return html`<li>
    ${headline(task, badge(task.route.status, "note"))}
    ${task.outage ? html`<p>Waiting, because the ${brief(task.outage, 40)} service is down.</p>` : null}
  </li>`;
}

function headline({ id, title, repository, place, route, since }: Summary, label: Html): Html {
  const number = place.kind === "local" ? "" : `#${place.number}`;
  return html`<h3>${label} <a href="/tasks/${id}">${brief(title)}</a></h3>
    <p class="list-aside">${brief(repository)}${number} ·
      <time datetime="${new Date(since).toISOString()}">${isWorking(route.status) ? "at work" : route.status} for ${duration(Date.now() - since)}</time></p>`;
}

function holdText({ rule, message, where, settle, owners, findings }: Hold, { place }: Summary): Html {
  const anyone = place.kind === "local" ? "Whoever runs Assay on this trail" : "Anyone with write access";
  return html`<dl class="list-hold">
    <dt>Why</dt>
    <dd>${ruleName(rule)}${where ? html` in <code>${brief(where, 120)}</code>` : null}: ${sentence(message)}
      ${findings > 1 ? html`<span class="list-aside">(and ${figure(findings - 1)} more)</span>` : null}</dd>
    <dt>To settle</dt><dd>${sentence(settle)}</dd>
    <dt>Who can</dt><dd>${brief(owners.join(", ")) || anyone}</dd>
  </dl>`;
}

function pager(page: number, pages: number): Html | null {
  if (pages === 1) return null;
  return html`<nav class="list-pager" aria-label="Older and newer tasks">
    ${page > 1 ? html`<a rel="prev" href="/?page=${page - 1}">Older</a>` : null}
    <span>Page ${figure(page)} of ${figure(pages)}</span>
    ${page < pages ? html`<a rel="next" href="/?page=${page + 1}">Newer</a>` : null}
  </nav>`;
}
