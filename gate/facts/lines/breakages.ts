import { derived } from "../../derived.ts";
import { treeOf } from "../../languages/index.ts";
import { overlapsAdded } from "../../patch/lines.ts";
import type { Breakage } from "../../schema/lines.ts";
import type { Change } from "../../schema/patch.ts";
import type { Submission } from "../../schema/submission.ts";
import { firstLine, lastLine } from "../../syntax/nodes.ts";
import { addedLogic, breakableChangesOf, mutationsFor } from "./logic.ts";
import { oldFormsOf, switchedIfPossible } from "./old-forms.ts";

function newFunctionsIn(change: Change): string[] {
  const root = change.head && treeOf(change.head);
  const functions = (root && mutationsFor(change)?.functions(root)) ?? [];
  const logic = addedLogic(change).flatMap(({ lines }) => lines);
  return functions
    .filter(({ node }) => overlapsAdded(change, firstLine(node)))
    .filter(({ node }) => logic.some((line) => firstLine(node) <= line && line <= lastLine(node)))
    .map(({ name }) => name);
}

/** Every line's first mutation comes before any line's second, so that a short budget is spent on breadth. */
function mutationsOf(changes: Change[]): Breakage[] {
  const newFunctions = new Set(changes.flatMap(newFunctionsIn));
  const all = changes.flatMap((change) => addedLogic(change).map((each) => ({ ...each, path: change.path })));
  const ranked = [...Map.groupBy(all, ({ path, lines }) => `${path}:${lines[0]}`).values()].flatMap((ofLine) =>
    ofLine.map((each, rank) => ({ ...each, rank })),
  );
  return ranked
    .sort((one, other) => one.rank - other.rank)
    .map(({ mutation, path, lines }, index) => {
      const [id, { start, end }] = [index + 1, mutation.node.range()];
      const kind = mutation.calls?.some((name) => newFunctions.has(name)) ? "forwarded" : mutation.kind;
      const edit = "wrap" in mutation ? { wrap: mutation.wrap(id) } : { replacement: mutation.replacement };
      return { id, path, lines, kind, detail: mutation.detail, start: start.index, end: end.index, ...edit };
    });
}

/** Every way in which the patch's logic can be broken, whatever the runs have shown. */
export const breakagesOf = derived((submission: Submission): Breakage[] => {
  const changes = breakableChangesOf(submission);
  const mutations = mutationsOf(changes);
  const oldForms = changes.flatMap((change) => oldFormsOf(submission, change).map((each) => ({ change, each })));
  return [
    ...mutations,
    ...oldForms.map(({ change, each }, index) =>
      switchedIfPossible(change, { ...each, id: mutations.length + index + 1 }),
    ),
  ];
});
