import { Proof } from "../../../gate/schema/lines.ts";
import { COULD_NOT_CHECK, outcomeOf } from "../../report/outcome.ts";
import type { TaskState } from "../../supervisor/state.ts";
import type { Session } from "../access.ts";
import { unlessMissing } from "../failures.ts";
import { paged } from "../pages.ts";

type Grade = Proof | typeof COULD_NOT_CHECK;

const labelFor = (grade: Grade): string => `assay: ${grade}`;
const GRADE_LABELS = new Set([...Proof.options.map(labelFor), labelFor(COULD_NOT_CHECK)]);

export const gradeOf = (state: TaskState): Grade | null =>
  outcomeOf(state).isUnchecked ? COULD_NOT_CHECK : (state.decided?.decision.proof ?? null);

/** Leaves the pull request with the label of this grade and of no other. GitHub ignores the letter case of labels. */
export async function showGrade({ api, repo }: Session, number: number, grade: Grade | null): Promise<void> {
  const pull = { ...repo, issue_number: number };
  const labels = await Array.fromAsync(paged((paging) => api.issues.listLabelsOnIssue({ ...pull, ...paging })));
  const grades = labels.map(({ name }) => name).filter((name) => GRADE_LABELS.has(name.toLowerCase()));
  const wanted = grade && labelFor(grade);
  const stale = grades.filter((name) => name.toLowerCase() !== wanted);
  // Removed first, because no grade is better than a wrong one.
  for (const name of stale) await unlessMissing(api.issues.removeLabel({ ...pull, name }));
  if (wanted && stale.length === grades.length) await api.issues.addLabels({ ...pull, labels: [wanted] });
}
