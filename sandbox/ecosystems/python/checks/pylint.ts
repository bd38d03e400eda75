import * as z from "zod";
import type { Diagnostic } from "../../../../gate/schema/checks.ts";
import type { Tool } from "../../../checks/checker.ts";
import type { RunOutput } from "../../ecosystem.ts";
import { withoutLines } from "./lint-codes.ts";
import { argumentsOf, brings, explained, inEnvironment, type Kinds, kindOf, notInstalled, without } from "./tool.ts";

const Report = z.array(
  z.object({ type: z.string(), path: z.string(), line: z.int(), symbol: z.string(), message: z.string() }),
);
const KINDS: Kinds = [
  ["syntax", /^syntax-error$/],
  ["unresolved", /^(undefined-(all-)?variable|no-member|no-name-in-module|used-before-assignment)$/],
];

/** It has no usual call: its settings do not say which files it is for. */
export const pylint: Tool = {
  name: "pylint",
  kind: "lint",
  isCalledBy: (words) => argumentsOf("pylint", words) !== null,
  invocation(words) {
    const own = without(argumentsOf("pylint", words) ?? [], [], ["--output-format", "-f", "--output"]);
    const options = ["--output-format=json", '--output="$ASSAY_OUT/report"', "--persistent=n"];
    return { command: inEnvironment("pylint", [...options, ...own]), read, ignores: notInstalled(/^import-error$/) };
  },
  toolchains: brings("pylint", /^pylint-/),
};

async function read(run: RunOutput): Promise<Diagnostic[]> {
  const [text = ""] = await run.reports("out", "report");
  const diagnostics = Report.parse(JSON.parse(text)).map(({ type, path, line, symbol, message }) => ({
    path: run.pathOf(path),
    line: Math.max(1, line),
    code: symbol,
    message: withoutLines(message.split("\n")[0] ?? "").replace(/ \((line )?\d+(\/\d+)?\)/, ""),
    ...(type === "info" && { isWarning: true as const }),
    kind: kindOf(KINDS, symbol, type === "error" ? "bug" : "style"),
  }));
  return explained("pylint", run, diagnostics);
}
