/** Bad input. The message names the cause, and is all that a user is shown. */
export class InputError extends Error {
  override name = "InputError";
}

/** An outside service is down or rate-limited. The work waits and is tried again. */
export class Outage extends Error {
  override name = "Outage";
  readonly service: "github" | "model" | "trail" | "queue";
  readonly retryAfterMs: number | undefined;

  constructor(service: Outage["service"], message: string, options: ErrorOptions & { retryAfterMs?: number } = {}) {
    super(message, options);
    this.service = service;
    this.retryAfterMs = options.retryAfterMs;
  }
}

export const messageOf = (error: unknown): string => (error instanceof Error ? error.message : String(error));
