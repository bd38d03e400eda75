import { html } from "hono/html";
import { whyNot } from "../../supervisor/refusal.ts";
import type { TaskState } from "../../supervisor/state.ts";
import type { PersonEvent } from "../../trail/events.ts";
import type { Html } from "../layout.ts";
import { text } from "./parts.ts";

interface Action {
  path: string;
  label: string;
  effect: string;
  /** An act of its kind, to ask the supervisor's own table whether one fits. */
  sample: PersonEvent;
}

function actionsFor({ byWorker }: TaskState, digest: string): Action[] {
  const by = "";
  return [
    {
      path: "approve",
      label: "Approve",
      effect: byWorker ? "publishes this exact patch" : "passes this exact patch",
      sample: { type: "approved", by, digest },
    },
    {
      path: "redraft",
      label: "Redraft",
      effect: "sends your words to the worker",
      sample: { type: "redraft-requested", by, guidance: "" },
    },
    { path: "decline", label: "Decline", effect: "ends the task", sample: { type: "declined", by, reason: "" } },
    { path: "retry", label: "Retry", effect: "repeats the last step", sample: { type: "retried", by } },
    { path: "stop", label: "Stop", effect: "pauses the task", sample: { type: "stopped", by } },
  ];
}

/** The acts that fit the task as it stands, or null where none does. Without a digest, nothing can be approved. */
export function actionsForm(state: TaskState, digest: string | null, csrf: string): Html | null {
  const fitting = actionsFor(state, digest ?? "").filter(({ sample }) => whyNot(state, sample) === null);
  if (fitting.length === 0) return null;
  const buttons = fitting.map(
    ({ path, label }) =>
      html`<button id="${path}" class="${path === "approve" && "primary"}" formaction="/tasks/${state.id}/${path}">${label}</button>`,
  );
  return html`<form class="card actions" method="post">
  <h2>Your decision</h2>
  <input type="hidden" name="csrf" value="${csrf}"><input type="hidden" name="digest" value="${digest}">
  <label class="small" for="text">Your reason, or guidance for a redraft</label>
  <textarea id="text" name="text" rows="2"></textarea>
  <div class="buttons">${buttons}</div>
  <p class="muted small">${fitting.map(({ label, effect }) => `${label} ${effect}.`).join(" ")}</p>
  ${digest && html`<p class="muted small">Digest <code>${text(digest)}</code></p>`}
</form>`;
}
