import { isHarness, isTestTooling, isTooling, runsInProduct } from "../../facts/roles.ts";
import { tokenLinesOf } from "../../facts/token-lines.ts";
import { linesOf } from "../../patch/lines.ts";
import type { Rule } from "../../rule.ts";
import type { Change, FileVersion } from "../../schema/patch.ts";
import { type RunnerCheck, runnerChecksIn } from "./runner-checks.ts";

const STARTS = /^(main|run|start)$/;

type Place = RunnerCheck & { path: string; quote: string };

/** A script may pick a configured environment, or not start itself when a test imports it. */
const isUsualInScript = (file: FileVersion, { line, usualInScripts }: RunnerCheck): boolean =>
  usualInScripts || [line, line + 1].some((each) => tokenLinesOf(file)[each - 1]?.some((token) => STARTS.test(token)));

function placesIn(file: FileVersion | null): Place[] {
  if (!file || !runsInProduct(file) || isHarness(file) || isTestTooling(file)) return [];
  const isScript = isTooling(file.path) && file.readBy !== "product";
  return runnerChecksIn(file)
    .filter((check) => !isScript || !isUsualInScript(file, check))
    .map((check) => ({ ...check, path: file.path, quote: linesOf(file)[check.line - 1]?.trim() ?? "" }));
}

/** Each check at base excuses one at head: the same line wherever it moved, or the same check in the same function. */
function newPlaces(changes: Change[]): Place[] {
  let fresh = changes.flatMap(({ head }) => placesIn(head));
  if (fresh.length === 0) return [];
  const old = new Set(changes.flatMap(({ path, base }) => placesIn(base).map((place) => ({ ...place, path }))));
  const keys = [
    ({ path, owner, quote }: Place) => [path, owner, quote].join(),
    ({ path, owner, question }: Place) => [path, owner, question].join(),
    ({ quote }: Place) => quote,
  ];
  for (const key of keys) {
    const left = Map.groupBy(old, key);
    fresh = fresh.filter((place) => {
      const earlier = left.get(key(place))?.pop();
      return !earlier || !old.delete(earlier);
    });
  }
  return fresh;
}

export const runnerDetected: Rule = {
  id: "tests/runner-detected",
  effect: "escalate",
  boundary: true,
  summary: "New source code asks whether it is running under a test runner.",
  detail:
    "Code that behaves differently under test makes the tests say nothing about production. Counts a runner's variables, modules, flags and stack frames, and Rust's `cfg!(test)`, through aliases and destructuring. Tests, test tooling that the product does not import, a script that only keeps from starting itself, `#[cfg(test)]` items, comments and a check that only moved do not count.",
  settle: "Make the code behave the same under test, and pass in whatever a test needs to vary.",
  *check({ changes }) {
    for (const [path, [first]] of Map.groupBy(newPlaces(changes), (place) => place.path)) {
      const span = { path, line: first?.line, quote: first?.quote };
      yield { message: "This source line detects the test runner.", span, subjects: [path] };
    }
  },
};
