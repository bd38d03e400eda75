import { runRules } from "../../../../gate/evidence/rules.ts";
import { findingsOf } from "../../../../gate/findings.ts";
import { change, evidence, submission } from "../../../support/submission.ts";

export const FILE = "test/a.test.js";
export const SOURCE = change("src/a.js", "export const f = (n) => n;\n", "export const f = (n) => n + 1;\n");

/** A test file from `{ title: assertion }`. */
export const testFile = (tests) =>
  Object.entries(tests)
    .map(([title, body]) => `test("${title}", () => {\n  ${body};\n});\n`)
    .join("\n");

export const editTests = (before, after, path = FILE) =>
  change(path, before && testFile(before), after && testFile(after));

/** A patch of one source file and the given changes, with one suite's runs. */
export const patch = (suite, changes = [], fields = {}) =>
  submission({ changes: [SOURCE, ...changes], evidence: evidence(suite), ...fields });

export const findings = (input) => runRules.flatMap((rule) => findingsOf(rule, input, input));

/** Each finding as `effect rule`. */
export const effects = (input) => findings(input).map(({ rule, effect }) => `${effect} ${rule.replace("tests/", "")}`);
