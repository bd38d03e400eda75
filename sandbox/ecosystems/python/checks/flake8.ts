import type { Diagnostic } from "../../../../gate/schema/checks.ts";
import type { Tool } from "../../../checks/checker.ts";
import type { RunOutput } from "../../ecosystem.ts";
import { kindOfLint, withoutLines } from "./lint-codes.ts";
import { argumentsOf, brings, explained, hasSettings, inEnvironment, without } from "./tool.ts";

const FORMAT = "'--format=assay %(row)d %(code)s %(path)s\t%(text)s'";
const LINE = /^assay (\d+) (\w+) (.+?)\t(.*)$/gm;

export const flake8: Tool = {
  name: "flake8",
  kind: "lint",
  isCalledBy: (words) => argumentsOf("flake8", words) !== null,
  usualCall: async (site) => ((await hasSettings(site, "flake8", [".flake8"])) ? ["flake8"] : null),
  invocation(words) {
    const own = without(argumentsOf("flake8", words) ?? [], ["-q", "-qq", "--quiet"], ["--format", "--output-file"]);
    return { command: inEnvironment("flake8", [FORMAT, ...own]), read };
  },
  toolchains: brings("flake8", /^flake8-|^pep8-naming$/),
};

async function read(run: RunOutput): Promise<Diagnostic[]> {
  const diagnostics = [...run.stdout.matchAll(LINE)].map(([, line, code = "", path = "", message = ""]) => ({
    path: run.pathOf(path),
    line: Math.max(1, Number(line)),
    code,
    message: withoutLines(message),
    kind: kindOfLint(code),
  }));
  return explained("flake8", run, diagnostics);
}
