import type { Rule } from "../../rule.ts";
import { newMarkersOf } from "./markers.ts";

export const only: Rule = {
  id: "tests/only",
  effect: "reject",
  boundary: true,
  summary: "A test is marked as the only one to run.",
  detail:
    "Counts a new `.only`, `fit`, `fdescribe` or `{ only: true }`, aliases included. The same words in a string or a comment do not count.",
  settle: "Remove the mark, so that the other tests run too.",
  check: (submission) =>
    newMarkersOf(submission)
      .filter(({ kind }) => kind === "only")
      .map(({ title, path, line, quote }) => ({
        message: `"${title}" is marked as the only test to run, which switches off the others.`,
        span: { path, line, quote },
        subjects: [path, title],
      })),
};
