import { quote } from "../../shell.ts";
import { type Framework, loading, targetsOf } from "./framework.ts";

export const tape: Framework = {
  name: "tape",
  starts: (program) => program === "tape",
  takesValue: (flag) => ["-r", "--require", "--import", "-i", "--ignore", "--ignore-pattern"].includes(flag),
  replaces: [],
  oneFileAtATime: true,
  variables: ({ files }) => (files?.length === 1 ? [`ASSAY_TEST=${quote(JSON.stringify(files))}`] : []),
  arguments: (call) => [...call.options, ...targetsOf(call), `>${call.report} 2>&1`],
  parse: async (report, { file }) => (await import("../../../reports/tap-tests.ts")).parseTape(report, file),
  canary: (name, isModule) =>
    `${loading(name, "tape", isModule)} ${name}("${name}", (t) => { t.equal(1, 2); t.end(); });`,
};

/** One file that is run directly, and loads its own tests. */
export const tapeScript: Framework = { ...tape, starts: (program) => program === "node" };
