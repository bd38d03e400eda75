import { isSignedBy } from "./keys.ts";
import { Envelope, hashOf } from "./record.ts";

export interface Verification {
  ok: boolean;
  tasks: number;
  events: number;
  /** The keys that signed, and whether they were checked against keys known beforehand. */
  keys: string[];
  keysPinned: boolean;
  problems: string[];
}

export interface Expectations {
  /** The keys that may have signed. With none, a single key must have signed everything. */
  keys: string[];
  /** Hashes, or their starts, that must be in the trail: the heads that comments printed. */
  heads: string[];
}

/** Checks records in the order in which they were written, holding one tip a task. */
export class ChainCheck {
  readonly problems: string[] = [];
  readonly #expected: Expectations;
  readonly #unseenHeads: Set<string>;
  readonly #tips = new Map<string, { position: number; hash: string }>();
  readonly #keys = new Set<string>();
  #events = 0;

  constructor(expected: Expectations) {
    this.#expected = expected;
    this.#unseenHeads = new Set(expected.heads);
  }

  /** Gives the record back where it has a record's shape. */
  add(value: unknown): Envelope | null {
    this.#events++;
    const record = Envelope.safeParse(value).data;
    if (!record) {
      this.problems.push(`record ${this.#events} is not a trail event`);
      return null;
    }
    const fault = this.#faultIn(record);
    if (fault) this.problems.push(`task ${record.task}, event ${record.position}: ${fault}`);
    this.#tips.set(record.task, { position: record.position, hash: record.hash });
    for (const head of this.#unseenHeads) if (record.hash.startsWith(head)) this.#unseenHeads.delete(head);
    return record;
  }

  /** Whether `text` was signed by `key`. The key itself is judged at the end. */
  isSigned(key: string, text: string, signature: string): boolean {
    this.#keys.add(key);
    return isSignedBy(key, text, signature);
  }

  finish(): Verification {
    const keys = [...this.#keys];
    const keysPinned = this.#expected.keys.length > 0;
    const trusted = keysPinned ? this.#expected.keys : keys.slice(0, 1);
    const problems = [
      ...this.problems,
      ...keys
        .filter((key) => !trusted.includes(key))
        .map((key) => `signed by the unknown key ${key}; if it is yours, pass --key=${key}`),
      ...[...this.#unseenHeads].map((head) => `no event has the hash ${head}, so the end of its chain was cut`),
    ];
    return { ok: problems.length === 0, tasks: this.#tips.size, events: this.#events, keys, keysPinned, problems };
  }

  #faultIn(record: Envelope): string | null {
    const tip = this.#tips.get(record.task);
    const expected = (tip?.position ?? 0) + 1;
    if (hashOf(record) !== record.hash) return "its content was changed";
    if (!this.isSigned(record.key, record.hash, record.signature)) return "its signature is wrong";
    if (record.position !== expected) return `it stands where event ${expected} should, so one was dropped or moved`;
    return record.previous === (tip?.hash ?? null) ? null : "it does not follow the event before it";
  }
}
