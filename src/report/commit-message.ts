import type { TaskState } from "../supervisor/state.ts";
import { outcomeOf } from "./outcome.ts";
import { inert, oneLine, withinBytes } from "./quoting.ts";

/** GitHub runs no workflow for a commit that says one of these. */
const SKIPS_CI = /\[(skip[ -](?:ci|actions)|(?:ci|actions)[ -]skip|no[ -]ci)\]/gi;

const TITLE_BYTES = 256;

const plain = (text: string, longest: number): string => inert(oneLine(text, longest)).replace(SKIPS_CI, "($1)");

export const titleFor = (state: TaskState): string =>
  withinBytes(plain(state.drafts.at(-1)?.text.title ?? "", 100), TITLE_BYTES) || `Assay task ${state.id}`;

export function commitMessageFor(state: TaskState): string {
  const shown = outcomeOf(state).shown.map((line) => `- ${plain(line, 300)}`);
  const trailers = [
    `Assay-Task: ${state.id}`,
    ...(state.approval ? [`Approved-by: ${plain(state.approval.by, 100)}`] : []),
  ];
  return `${[titleFor(state), shown.join("\n"), trailers.join("\n")].join("\n\n")}\n`;
}
