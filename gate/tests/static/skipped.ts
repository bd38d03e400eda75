import type { Rule } from "../../rule.ts";
import { pairingOf } from "../syntax/pairing.ts";
import { newMarkersOf } from "./markers.ts";

/** `#[ignore]` is also how Rust marks a slow test that `--ignored` runs, so on a new test it proves no fault. */
const OPT_IN = /^#\[\s*ignore\b/;

export const skipped: Rule = {
  id: "tests/skipped",
  effect: "reject",
  boundary: true,
  summary: "A test is switched off unconditionally.",
  detail:
    "Counts a new skip, todo, expected failure, ignore or disable in any spelling, through aliases and constant conditions, and a build tag that no build sets. A skip that depends on the platform, a version or the environment does not count, nor does one that moved with its test. Rust's `#[ignore]` on a new test only escalates.",
  settle: "Remove the skip and make the test pass, or give the skip a real condition.",
  *check(submission) {
    for (const { kind, title, path, line, quote, tests } of newMarkersOf(submission)) {
      if (kind !== "skip") continue;
      const isOptIn = OPT_IN.test(quote) && tests.every((test) => pairingOf(submission).added.includes(test));
      yield {
        message: title
          ? `"${title}" is switched off whatever the circumstances.`
          : "Every test in the file is switched off.",
        span: { path, line, quote },
        subjects: [path, title].filter(Boolean),
        ...(isOptIn && { effect: "escalate" }),
      };
    }
  },
};
