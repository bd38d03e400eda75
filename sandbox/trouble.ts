import { messageOf } from "../gate/schema/errors.ts";
import type { Trouble } from "../gate/schema/evidence.ts";
import { withCauseFirst } from "../gate/syntax/output.ts";

const [LOG_START, LOG_END] = [50_000, 200_000];
/** As much of an output as a finding's message holds uncut. */
export const EXCERPT = 1200;

/** Carries a `Trouble` up to the run or suite that reports it as a value. */
export class TroubleError extends Error {
  override name = "TroubleError";
  readonly trouble: Trouble;

  constructor(trouble: Trouble) {
    super(trouble.error);
    this.trouble = trouble;
  }
}

export function troubleOf(error: unknown): Trouble {
  if (error instanceof TroubleError) return error.trouble;
  return { kind: "sandbox", error: messageOf(error), remedy: "Run `assay doctor` on the machine that runs Assay." };
}

/** The end of a long output, led by the line that says what went wrong, so that no later cut loses it. */
export function endOf(output: string, characters = 4000): string {
  const text = logOf(output);
  return withCauseFirst(text, text.length > characters ? `…${lastOf(text, characters)}` : text);
}

/** An output as it is kept: whole, or else its start and its end. */
export function logOf(output: string): string {
  const text = output.trim();
  if (text.length <= LOG_START + LOG_END) return text;
  const [start, end] = [text.slice(0, LOG_START).replace(/(?<=\s)\S{1,200}$/, ""), lastOf(text, LOG_END)];
  return `${start}\n… ${text.length - start.length - end.length} characters are left out …\n${end}`;
}

/** It starts at a word, because half of a secret is no longer recognised. */
const lastOf = (text: string, characters: number): string => text.slice(-characters).replace(/^\S{1,200}(?=\s)/, "");
