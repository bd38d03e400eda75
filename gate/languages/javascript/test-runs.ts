import type { TestRuns } from "../parts/test-runs.ts";
import { grammar } from "./grammar.ts";

export const testRuns: TestRuns = {
  loadedUnasked: /(^|\/)__mocks__\//,
  snapshotOwner: (path) =>
    /^(.*)__snapshots__\/([^/]+)\.snap$/.exec(path)?.slice(1).join("") ?? /^(.+)\.snapshot$/.exec(path)?.[1],
  runConditions: grammar.query({
    rule: {
      any: [
        ...["platform", "arch", "version", "versions"].map((name) => ({ pattern: `process.${name}` })),
        { kind: "property_identifier", regex: "^(skipIf|todoIf|runIf)$" },
        { kind: "identifier", regex: "^(skipIf|runIf)$" },
      ],
    },
    matches: ['if (process.platform === "win32") a();', 'test.skipIf(slow)("a", () => {});'],
    ignores: ["// process.platform", 'a("process.platform");', "process.exit();"],
  }),
  runElsewhere: grammar.query({
    rule: { any: [{ kind: "string_fragment", regex: "^@playwright/test$" }, { pattern: "cy.$_" }] },
    matches: ['import { test } from "@playwright/test";', 'cy.visit("/");'],
    ignores: ["// cy.visit", "policy.visit();", "abstract class A {}"],
  }),
  filesRunElsewhere: /[.-]test-d\.ts$/,
  titlePlaceholder: /\$\{[^}]*\}|%[sdifjop#$]|\$[\w.]+|\{\w*\}/,
};
