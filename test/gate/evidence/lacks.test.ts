import { expect, test } from "vitest";
import { decide } from "../../../gate/decide.ts";
import { judgeTestsPass } from "../../../gate/facts/claims/typed/tested.ts";
import { change, evidence, run, submission } from "../../support/submission.ts";

const OFFLINE = "fatal: unable to access 'https://example.invalid/': Could not resolve host: example.invalid";
const NO_MODULE = "ModuleNotFoundError: No module named 'driver'";
const UNBUILT = { leftOut: ["driver==1.0"] };

/** Test `b` fails with the message, or passes where that is null. */
function runs(message, fields) {
  const one = run({ a: "passed", b: message ? "failed" : "passed", c: "passed" }, fields);
  if (message) one.tests[1].message = message;
  return [one, one, one, one];
}
const patch = (base, head) =>
  submission({ changes: [change("src/a.js", "run(1);\n", "run(2);\n")], evidence: evidence({ base, head }) });
const effects = ({ findings }) => [
  ...new Set(
    findings.filter(({ rule }) => rule.startsWith("tests/")).map(({ effect, rule }) => `${effect} ${rule.slice(6)}`),
  ),
];

test.each([
  ["a network, on both sides", runs(OFFLINE), runs(OFFLINE), ["note not-run-here"]],
  ["a package that was left out", runs(NO_MODULE, UNBUILT), runs(NO_MODULE, UNBUILT), ["note not-run-here"]],
  ["a module, with nothing left out", runs(NO_MODULE), runs(NO_MODULE), ["note already-failing"]],
  ["a network on base, and another error at head", runs(OFFLINE), runs("TypeError: no"), ["escalate already-failing"]],
  ["a network, only at head", runs(null), runs(OFFLINE), ["escalate unchecked"]],
  [
    "nothing, though its assertion speaks of one",
    runs(null),
    runs("AssertionError: 'x' != 'ENOTFOUND'"),
    ["reject regression"],
  ],
  ["a module that the patch lost", runs(null), runs(NO_MODULE), ["reject regression"]],
  ["a package that the patch brings", runs(null), runs(NO_MODULE, UNBUILT), ["escalate unchecked"]],
  ["nothing, though the patch brings what does not build", runs(null), runs(null, UNBUILT), ["escalate unchecked"]],
])("a test that lacks %s", (_, base, head, wanted) => expect(effects(decide(patch(base, head)))).toEqual(wanted));

test("a test that needs a network is not already failing, and refutes no claim", () => {
  expect(decide(patch(runs(OFFLINE), runs(OFFLINE))).tests).toMatchObject({ alreadyFailing: [], notRunHere: ["b"] });
  const rulingOn = (message) => judgeTestsPass(patch(runs(null), runs(message)));
  expect(rulingOn(OFFLINE)).toMatchObject({ outcome: "open" });
  expect(rulingOn("TypeError: no")).toMatchObject({ outcome: "refuted" });
});
