import { quote } from "../../shell.ts";
import { type Framework, loading, targetsOf } from "./framework.ts";

const VALUE_FLAGS =
  /^-[RtjgoM]$|^--(reporter|timeout|jobs|grep|(node|test)-arg|rcfile|before|after|coverage-(report|map)|lines|branches|functions|statements)$/;
/** A file that plans or ends its own top level takes no further test. */
const CLOSED_FILE = /^\w+\.(plan|end)\(/m;
const REWRITTEN_IN = 18;

export const tap: Framework = {
  name: "tap",
  starts: (program) => program === "tap",
  takesValue: (flag) => VALUE_FLAGS.test(flag),
  replaces: [
    ["run", "-R", "--reporter", "-b", "--bail", "-w", "--watch", "--snapshot", "--100", "--cov", "--coverage"],
    ["--check-coverage", "--coverage-report", "--lines", "--branches", "--functions", "--statements"],
  ].flat(),
  arguments: (call) => [
    ...call.options,
    "--reporter=tap --no-bail",
    call.major < REWRITTEN_IN ? "--no-coverage" : "--disable-coverage --allow-empty-coverage",
    ...(call.major >= 15 && call.major < REWRITTEN_IN ? ["--no-check-coverage"] : []),
    ...(call.choice?.names ? [quote(`--grep=/${call.choice.names}/`)] : []),
    ...targetsOf(call),
    `>${call.report}`,
  ],
  parse: async (report, { pathOf, output }) =>
    (await import("../../../reports/tap-tests.ts")).parseNodeTap(report, pathOf, output),
  canary: (name, isModule, text) =>
    CLOSED_FILE.test(text)
      ? null
      : `${loading(name, "tap", isModule)} ${name}.test("${name}", async (t) => { t.equal(1, 2); });`,
};
