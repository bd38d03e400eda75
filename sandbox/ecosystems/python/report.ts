import * as z from "zod";
import { TestResult } from "../../../gate/schema/evidence.ts";
import { testResult } from "../../reports/results.ts";
import type { RunOutput } from "../ecosystem.ts";

/** What sandbox/inside/python/assay_report.py writes, once a run has come to its proper end. */
const Report = z.array(
  z.object({ file: z.string(), names: z.array(z.string()), status: TestResult.shape.status, message: z.string() }),
);

export function resultsIn(text: string | undefined, pathOf: RunOutput["pathOf"]): TestResult[] {
  if (!text) throw new Error("The tests stopped before their end.");
  const results = Report.parse(JSON.parse(text));
  return results.map(({ file, names, status, message }) => testResult(pathOf(file), names, status, message));
}

export async function readReport(run: RunOutput, name: string): Promise<TestResult[]> {
  const [text] = await run.reports("out", name);
  return resultsIn(text, run.pathOf);
}
