import { newDiagnostics } from "../facts/new-diagnostics.ts";
import type { Rule } from "../rule.ts";

export const newError: Rule = {
  id: "checks/new-error",
  effect: "reject",
  summary: "The patch brings an error to the project's build, type check or linter.",
  detail: "Each check runs on both sides, and only what head has and the base had not counts.",
  settle: "Mend the error.",
  needsRuns: true,
  check: (submission) =>
    newDiagnostics(submission)
      .filter(({ isWarning }) => !isWarning)
      .map(({ check, path, line, message }) => ({
        message: `${check.name}: ${message}`,
        ...(path && { span: { path, line } }),
      })),
};
