import { decide } from "../../gate/decide.ts";
import { fingerprintOf } from "../../gate/fingerprint.ts";
import { foldTask } from "../../src/supervisor/state.ts";
import { AT, BASE, submission, task } from "./submission.ts";

export const opening = (fields = {}) => ({
  repository: "example/sample",
  place: { kind: "issue", installation: 1, repositoryId: 1, number: 7, delivery: "d1", baseBranch: "main" },
  by: "maintainer",
  author: { kind: "worker", name: "maintainer", outsider: false },
  base: BASE.commit,
  task: task("Mend the sum"),
  given: null,
  ...fields,
});

export const USAGE = { model: "recorded", version: null, calls: 1, tokens: 10, milliseconds: 1 };

export const opened = (fields) => ({ type: "opened", opening: opening(fields), exact: "0" });

export const drafted = (text = {}) => ({
  type: "drafted",
  tree: "0",
  patch: "0",
  exact: "0",
  text: { title: "Mend the sum", summary: "", claims: [], ...text },
  withheld: [],
  malformed: [],
  usage: USAGE,
  demo: false,
});

export function decided(verdict, decision = {}) {
  const empty = submission();
  const rest = { submission: "0", line: "patch", changed: { files: 1, lines: 1 }, usage: [] };
  return {
    type: "decided",
    decision: { ...decide(empty), verdict, findings: [], ...decision },
    fingerprint: fingerprintOf(empty, []),
    ...rest,
  };
}

/** The state that these events fold to, with no store. */
export const stateAfter = (...events) =>
  foldTask(
    events.map((event, index) => ({ task: "t1", position: index + 1, at: AT, hash: String(index).repeat(64), event })),
  );
