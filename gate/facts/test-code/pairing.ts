import { derived } from "../../derived.ts";
import type { Change, FileVersion } from "../../schema/patch.ts";
import type { Submission } from "../../schema/submission.ts";
import { sharedHelpersOf, testCasesOf } from "./cases.ts";
import { compare, type Differences, NO_DIFFERENCES } from "./differences.ts";
import type { TestCase } from "./model.ts";
import { isLive } from "./strictness.ts";

/** A test of the base, and what became of it. */
export interface Pair extends Differences {
  base: TestCase;
  /** The test at head that continues it, under any name and in any file. Null if it was removed, split or tabled. */
  head: TestCase | null;
  /** That test and every other test at head that makes one of its checks. Empty when it was removed. */
  successors: TestCase[];
  /** Its code is as it was, though it may have moved. */
  untouched: boolean;
  /** Every check that it made is still made, as strictly or more so. */
  checksSameOrMore: boolean;
}

export interface Pairing {
  /** One for each test that a changed file had at base. */
  pairs: Pair[];
  /** The tests at head that continue no test of the base. */
  added: TestCase[];
}

type Read = (file: FileVersion) => TestCase[];
type Key = (test: TestCase, path: string) => string;

const subjectsOf = (test: TestCase): string => test.assertions.map(({ subject }) => subject.text).join("\n");

/** Ways to recognise a test, surest first. `path` is its file's path at head; an empty key matches nothing. */
const KEYS: Key[] = [
  (test, path) => [path, ...test.suites, test.title, test.source].join("\0"),
  (test, path) => [path, ...test.suites, test.title].join("\0"),
  (test) => `${test.title}\0${test.body.text}`,
  (test) => test.body.text,
  (test, path) => `${path}\0${test.title}`,
  (test) => [...test.suites, test.title].join("\0"),
  (test, path) => (subjectsOf(test).includes("(") ? `${path}\0${subjectsOf(test)}` : ""),
];

function matchTests(changes: Change[], heads: TestCase[], read: Read): Map<TestCase, TestCase | null> {
  const bases = changes.flatMap(({ base, path }) => (base ? read(base).map((test) => ({ test, path })) : []));
  const matches = new Map<TestCase, TestCase | null>(bases.map(({ test }) => [test, null]));
  const free = new Set(heads);
  for (const key of KEYS) {
    const waiting = bases.filter(({ test }) => !matches.get(test));
    if (waiting.length === 0 || free.size === 0) break;
    const candidates = Map.groupBy(free, (test) => key(test, test.path));
    candidates.delete("");
    for (const { test, path } of waiting) {
      const head = candidates.get(key(test, path))?.shift();
      if (head && free.delete(head)) matches.set(test, head);
    }
  }
  return matches;
}

function pair(changes: Change[], read: Read): Pairing {
  const heads = changes.flatMap(({ head }) => (head ? read(head) : []));
  const matches = matchTests(changes, heads, read);
  const unchanged = new Set([...matches].flatMap(([base, head]) => (head?.source === base.source ? [head] : [])));
  const written = heads.filter((test) => !unchanged.has(test));

  const pairs = [...matches].map(([base, head]): Pair => {
    if (head && unchanged.has(head))
      return { ...NO_DIFFERENCES, base, head, successors: [head], untouched: true, checksSameOrMore: true };
    const { successors, differences } = compare(base, head, written);
    const isIntact = Object.values(differences).every((list) => list.length === 0);
    const canTell = base.assertions.some(isLive) || head?.body.text === base.body.text;
    return { ...differences, base, head, successors, untouched: false, checksSameOrMore: isIntact && canTell };
  });
  const continued = new Set(matches.values());
  return { pairs, added: heads.filter((test) => !continued.has(test)) };
}

/** Matches the tests of the changed files at base with those at head. */
export const pairingOf = derived(({ changes }: Submission): Pairing => pair(changes, testCasesOf));

/** The pairs of those tests, and of the helpers that assert for tests in other files. */
export const checkingPairsOf = derived((submission: Submission): Pair[] => [
  ...pairingOf(submission).pairs,
  ...pair(submission.changes, sharedHelpersOf).pairs,
]);
