import type { Diagnostic } from "../../../../gate/schema/checks.ts";
import type { RunOutput } from "../../ecosystem.ts";
import { explained } from "./tool.ts";

const FIRST_CHANGE = /^--- ([^\t\n]+?)(?::cell \d+)?(?:\t.*)?\n\+\+\+ .*\n@@ -(\d+).*\n((?: .*\n)*)/gm;

/** One diagnostic for each file in a formatter's diff, at the first line that it would change. */
export const readDiff =
  (formatter: string) =>
  async (run: RunOutput): Promise<Diagnostic[]> => {
    const diagnostics = [...run.stdout.matchAll(FIRST_CHANGE)].map(([, path = "", start, context = ""]) => ({
      path: run.pathOf(path),
      line: Math.max(1, Number(start) + context.split("\n").length - 1),
      message: `${formatter} would change this file`,
      kind: "style" as const,
    }));
    return explained(formatter, run, diagnostics);
  };
