import { html } from "hono/html";
import type { Change, FileVersion } from "../../../../gate/schema/patch.ts";
import type { Html } from "../../layout.ts";
import { text } from "../parts.ts";

export function fileHeading(change: Change): Html {
  const total = (side: "added" | "removed"): number => change.hunks.reduce((sum, hunk) => sum + hunk[side], 0);
  const facts = [`+${total("added")} −${total("removed")}`, ...unseenChanges(change)];
  return html`<code><b>${text(change.path, 300)}</b></code> <span class="muted small">${facts.join(" · ")}</span>`;
}

const hasCrlf = ({ text }: FileVersion): boolean => text?.includes("\r\n") ?? false;
const endsOpen = ({ text }: FileVersion): boolean => Boolean(text) && !text?.endsWith("\n");

/** What a file's lines do not show. */
function unseenChanges({ base, head }: Change): string[] {
  if (!head) return ["deleted"];
  const facts = [
    !base && `new ${head.kind}`,
    base && base.path !== head.path && `renamed from ${text(base.path, 300)}`,
    base && base.kind !== head.kind && `${base.kind} became ${head.kind}`,
    base && hasCrlf(base) !== hasCrlf(head) && `line endings became ${hasCrlf(head) ? "CRLF" : "LF"}`,
    base && endsOpen(base) !== endsOpen(head) && `last newline ${endsOpen(head) ? "removed" : "added"}`,
    head.kind === "gitlink" && `points to commit ${text(head.blob)}`,
    head.kind !== "gitlink" && head.text === null && "binary, so not shown",
  ];
  return facts.filter((fact) => typeof fact === "string");
}
