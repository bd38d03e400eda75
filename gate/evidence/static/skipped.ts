import type { Rule } from "../../rule.ts";
import { newMarkersOf } from "./markers.ts";

export const skipped: Rule = {
  id: "tests/skipped",
  effect: "reject",
  boundary: true,
  summary: "A test is switched off unconditionally.",
  detail:
    "Counts a new skip, todo, expected failure, ignore or disable in any spelling, through aliases and constant conditions, in a test or in its fixture or set-up, and a build tag that no build sets. A skip that depends on the platform, a version or the environment does not count, nor does one that moved with its test.",
  settle: "Remove the skip and make the test pass, or give the skip a real condition.",
  *check(submission) {
    for (const { kind, title, path, line, quote } of newMarkersOf(submission)) {
      if (kind !== "skip") continue;
      yield {
        message: title
          ? `"${title}" is switched off whatever the circumstances.`
          : "Every test in the file is switched off.",
        span: { path, line, quote },
        subjects: [path, title].filter(Boolean),
      };
    }
  },
};
