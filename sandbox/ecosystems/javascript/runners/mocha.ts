import { parseJestJson } from "../../../reports/jest-json.ts";
import { quote } from "../../shell.ts";
import { type Framework, loading } from "./framework.ts";

const VALUE_FLAGS = new Set(
  [
    ["-r", "--require", "-R", "--reporter", "-O", "--reporter-option", "--reporter-options", "-t", "--timeout"],
    ["-s", "--slow", "-u", "--ui", "-g", "--grep", "-f", "--fgrep", "-j", "--jobs", "-n", "--node-option", "-p"],
    ["--config", "--package", "--opts", "--file", "--ignore", "--exclude", "--extension", "--retries", "--import"],
    ["--loader", "--compilers", "--global", "--globals", "--watch-files", "--watch-extensions", "--project"],
  ].flat(),
);

export const mocha: Framework = {
  name: "mocha",
  starts: (program) => /^(_|ts-)?mocha(\.js)?$/.test(program),
  takesValue: (flag) => VALUE_FLAGS.has(flag),
  replaces: [
    ["-R", "--reporter", "-O", "--reporter-option", "--reporter-options"],
    ["-b", "--bail", "-w", "--watch", "--parallel", "-j", "--jobs"],
  ].flat(),
  warm: { server: "mocha.cjs", sharesProcess: true },
  // Files on the command line only add to those in Mocha's settings, so the reporter does the limiting.
  variables: ({ report, files, choice }) => [
    `ASSAY_REPORT=${report}`,
    `ASSAY_FILES=${quote(JSON.stringify(files ?? []))}`,
    ...(choice ? ["ASSAY_BAIL=1", `ASSAY_NAMES=${quote(choice.names ?? "")}`] : []),
  ],
  arguments: ({ options, targets, major }) => [
    ...options,
    '--reporter "$ASSAY_TOOLS/mocha-reporter.cjs"',
    ...(major >= 8 ? ["--no-parallel"] : []),
    ...targets,
  ],
  parse: (report, { pathOf }) => parseJestJson(report, pathOf),
  canary: (name, isModule) =>
    [
      loading(isModule ? `* as ${name}` : name, "assert", isModule),
      `(typeof it === "function" ? it : test)("${name}", () => { ${name}.strictEqual(1, 2); });`,
    ].join(" "),
};
