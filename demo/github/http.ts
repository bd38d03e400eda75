/** An answer other than success, in GitHub's shape. */
export class Refusal extends Error {
  readonly status: number;
  readonly headers: Record<string, string>;

  constructor(status: number, message: string, headers: Record<string, string> = {}) {
    super(message);
    this.status = status;
    this.headers = headers;
  }
}

export function found<Value>(value: Value | null | undefined): Value {
  if (value === null || value === undefined) throw new Refusal(404, "Not Found");
  return value;
}

export type Level = "read" | "write";

export interface Call {
  /** The route's `:names`, and the query. */
  params: Record<string, string | undefined>;
  body: unknown;
  /** Refuses the call unless its token has this permission. */
  need(permission: string, level: Level): void;
}

/** A call under /repos/OWNER/NAME, and the permission that GitHub asks for it. */
export interface Route {
  method: "GET" | "POST" | "PATCH" | "DELETE";
  path: string;
  needs: [permission: string, level: Level];
  answer(call: Call): unknown;
}
