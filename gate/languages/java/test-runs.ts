import type { TestRuns } from "../parts/test-runs.ts";
import { grammar } from "./grammar.ts";

export const testRuns: TestRuns = {
  runElsewhere: grammar.query({
    rule: { kind: "class_declaration", has: { kind: "modifiers", has: { regex: "^abstract$" } } },
    matches: ["public abstract class ATest {}"],
    ignores: ["class ATest { /* an abstract class */ }"],
  }),
  filesRunElsewhere: /IT\.java$/,
};
