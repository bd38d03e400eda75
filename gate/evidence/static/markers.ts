import { derived } from "../../derived.ts";
import { type Marker, markersOf, type TestCase, testCasesOf } from "../../facts/test-code/cases.ts";
import { pairingOf } from "../../facts/test-code/pairing.ts";
import type { Change } from "../../schema/patch.ts";
import type { Submission } from "../../schema/submission.ts";

export interface NewMarker extends Marker {
  path: string;
  /** The tests that it governs. */
  tests: TestCase[];
}

const governs = (marker: Marker, test: TestCase): boolean => marker.from <= test.endLine && test.endLine <= marker.to;

function markersAt(side: "base" | "head", change: Change): NewMarker[] {
  const file = change[side];
  if (!file) return [];
  const testsOf = (marker: Marker): TestCase[] => testCasesOf(file).filter((test) => governs(marker, test));
  return markersOf(file).map((marker) => ({ ...marker, path: change.path, tests: testsOf(marker) }));
}

/** The markers that the patch brings. One that came along with a moved or renamed test is not new. */
export const newMarkersOf = derived((submission: Submission): NewMarker[] => {
  const atHead = submission.changes.flatMap((change) => markersAt("head", change));
  if (atHead.length === 0) return [];
  const atBase = submission.changes.flatMap((change) => markersAt("base", change));
  const ancestors = new Map(pairingOf(submission).pairs.map(({ head, base }) => [head, base]));
  const unclaimed = Map.groupBy(atBase, ({ kind, title, path }) => `${kind} ${title || path}`);
  const marked = (kind: Marker["kind"]) =>
    new Set(atBase.flatMap((marker) => (marker.kind === kind ? marker.tests : [])));
  const wereMarked = { skip: marked("skip"), only: marked("only") };

  return atHead.filter(({ kind, title, path, tests, isSubtest }) => {
    const earlier = tests.flatMap((test) => ancestors.get(test) ?? []);
    // A subtest's marker lies inside its parent, which is all that pairing knows.
    if (earlier.some((test) => !wereMarked[kind].has(test)) && !isSubtest) return true;
    return !unclaimed.get(`${kind} ${title || path}`)?.pop() && (earlier.length === 0 || isSubtest);
  });
});
