import { parseAvaEvents } from "../../../reports/ava-events.ts";
import { type Framework, loading, targetsOf } from "./framework.ts";

export const ava: Framework = {
  name: "ava",
  starts: (program) => program === "ava",
  takesValue: (flag) => /^(-[cmT]|--(concurrency|config|match|node-arguments|timeout))$/.test(flag),
  replaces: ["-t", "--tap", "-w", "--watch", "-u", "--update-snapshots", "--fail-fast"],
  starter: "ava-reporter.cjs",
  mayRunCompiledCopies: true,
  variables: ({ report, files }) => [`ASSAY_REPORT=${report}`, ...(files ? ["ASSAY_SUBSET=1"] : [])],
  arguments: (call) => [...targetsOf(call), ...call.options, "--no-fail-fast"],
  parse: (report, { pathOf }) => parseAvaEvents(report, pathOf),
  canary: (name, isModule) => `${loading(name, "ava", isModule)} ${name}("${name}", (t) => { t.is(1, 2); });`,
};
