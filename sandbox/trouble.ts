import { messageOf } from "../gate/schema/errors.ts";
import type { Trouble } from "../gate/schema/evidence.ts";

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

/** The end of a long output, which is where tools say what went wrong. */
export function endOf(output: string, characters = 4000): string {
  const text = output.trim();
  return text.length > characters ? `…${text.slice(-characters)}` : text;
}
