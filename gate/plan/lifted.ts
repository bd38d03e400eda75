import { newSuppressions } from "../facts/suppressions.ts";
import type { Mix } from "../schema/evidence.ts";
import type { Submission } from "../schema/submission.ts";

/** Head without the suppressions that the patch adds. Every line keeps its number. */
export function withSuppressionsLifted(submission: Submission): Mix | undefined {
  const write: Mix["write"] = {};
  for (const { file, start, text, lifted } of newSuppressions(submission).toSorted((a, b) => b.start - a.start)) {
    const whole = write[file.path] ?? file.text ?? "";
    write[file.path] = whole.slice(0, start) + lifted + whole.slice(start + text.length);
  }
  return Object.keys(write).length > 0 ? { start: "head", take: [], write, files: null } : undefined;
}
