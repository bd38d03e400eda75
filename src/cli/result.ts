export const EXIT = { PASS: 0, REJECT: 1, ESCALATE: 2, noResult: 3 } as const;

/** What a command found, in both its forms. */
export interface Result {
  json: object;
  text(): string;
  exitCode: number;
  /** What went wrong after it was found. */
  error?: string;
}
