/** How a named credential travels: as itself, in an authentication header, or in something that may not hold it. */
export type CredentialUse = "credential" | "authenticating" | "made-with-credential";

/** What a value may hold. */
export type TaintKind = "environment" | "credential-file" | CredentialUse | "download" | "decoded";

export interface Taint {
  kind: TaintKind;
  /** The environment variable that a credential came from. */
  name?: string;
}

/** Changes what passes into a value, or stops it. */
export type Filter = (taint: Taint) => Taint | undefined;

/** A variable, or the result of an expression. */
export class Value {
  readonly into: Value[] = [];
  readonly from: Value[] = [];
  /** Only an expression has one. */
  line?: number;
  filter?: Filter;
  source?: Taint;
  sink?: "network" | "execution";
  /** The host of a literal URL. */
  host?: string;
  /** For a download, what was asked for. */
  request?: Value;

  constructor(fields: Partial<Pick<Value, "line" | "filter" | "source" | "sink" | "host" | "request">> = {}) {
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

export interface Arrival extends Taint {
  at: Value;
  origin: Value;
}

/** Bounds the search: a value is visited with taint from at most this many sources. */
const MOST_TAINTS = 64;
const MOST_VALUES_BEHIND_A_HOST = 300;

/** Everything that gets from a source to a sink. Where there are too many sources, the first ones count. */
export function arrivalsFrom(sources: Value[]): Arrival[] {
  const visits = new Map<Value, Map<TaintKind, number>>();
  return sources.flatMap((origin) => {
    const queue: Arrival[] = origin.source ? [{ ...origin.source, at: origin, origin }] : [];
    const visited = new Map<Value, Set<string>>();
    for (const step of queue) {
      for (const at of step.at.into) {
        const taint = at.filter ? at.filter(step) : step;
        if (!taint) continue;
        const { kind, name } = taint;
        const [seen, counts] = [visited.get(at) ?? new Set<string>(), visits.get(at) ?? new Map<TaintKind, number>()];
        const count = counts.get(kind) ?? 0;
        if (seen.has(`${kind} ${name}`) || count >= MOST_TAINTS) continue;
        visited.set(at, seen.add(`${kind} ${name}`));
        visits.set(at, counts.set(kind, count + 1));
        queue.push({ kind, name, at, origin });
      }
    }
    return queue.filter((step) => step.at.sink);
  });
}

/** The hosts of the literal URLs that a value is made from. */
export function hostsBehind(value: Value): string[] {
  const behind = new Set([value]);
  for (const each of behind) {
    for (const input of each.from.slice(0, MOST_VALUES_BEHIND_A_HOST - behind.size)) behind.add(input);
  }
  return [...behind].flatMap((each) => each.host ?? []);
}
