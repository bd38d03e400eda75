/** How a named credential travels: as itself, in an authentication header, or in something that may not hold it. */
export type Carriage = "credential" | "authenticating" | "made-with-credential";

/** What a value may hold. */
export type Taint = "environment" | "credential-file" | Carriage | "download" | "decoded";

export interface Cargo {
  taint: Taint;
  /** The environment variable that a credential came from. */
  name?: string;
}

/** Changes what passes into a value, or stops it. */
export type Filter = (cargo: Cargo) => Cargo | undefined;

/** A variable, or the result of an expression. */
export class Value {
  readonly into: Value[] = [];
  readonly from: Value[] = [];
  /** Only an expression has one. */
  line?: number;
  filter?: Filter;
  source?: Cargo;
  sink?: "network" | "execution";
  /** The host of a literal URL. */
  host?: string;

  constructor(fields: Partial<Pick<Value, "line" | "filter" | "source" | "sink" | "host">> = {}) {
    Object.assign(this, fields);
  }

  takes(...inputs: (Value | undefined)[]): this {
    for (const input of inputs) {
      input?.into.push(this);
      if (input) this.from.push(input);
    }
    return this;
  }
}

export interface Arrival extends Cargo {
  at: Value;
  sourceLine: number;
  /** Some step on the way is on a new line. */
  isNew: boolean;
}

/** Bounds the search: a value is visited with at most this many kinds of cargo. */
const MOST_CARGOES = 16;
const MOST_VALUES_BEHIND_A_HOST = 300;

/** Everything that gets from a source to a sink. */
export function arrivalsFrom(sources: Value[], isNewLine: (line: number) => boolean): Arrival[] {
  const isNew = ({ line }: Value): boolean => line !== undefined && isNewLine(line);
  const queue = sources.flatMap((at): Arrival[] =>
    at.source ? [{ ...at.source, at, sourceLine: at.line ?? 1, isNew: isNew(at) }] : [],
  );
  const visited = new Map<Value, Set<string>>();
  for (const step of queue) {
    for (const at of step.at.into) {
      const cargo = at.filter ? at.filter(step) : step;
      if (!cargo) continue;
      const next = {
        taint: cargo.taint,
        name: cargo.name,
        at,
        sourceLine: step.sourceLine,
        isNew: step.isNew || isNew(at),
      };
      const seen = visited.get(at) ?? new Set();
      const key = `${next.taint} ${next.isNew} ${seen.size < MOST_CARGOES ? next.name : ""}`;
      if (seen.has(key)) continue;
      visited.set(at, seen.add(key));
      queue.push(next);
    }
  }
  return queue.filter((step) => step.at.sink && step.isNew);
}

/** The hosts of the literal URLs that a value is made from. */
export function hostsBehind(value: Value): string[] {
  const behind = new Set([value]);
  for (const each of behind) {
    for (const input of each.from.slice(0, MOST_VALUES_BEHIND_A_HOST - behind.size)) behind.add(input);
  }
  return [...behind].flatMap((each) => each.host ?? []);
}
