import { roleOf } from "../../facts/roles.ts";
import type { Rule } from "../../rule.ts";
import type { FileVersion } from "../../schema/patch.ts";
import type { KernelInput } from "../input.ts";

const TEXT_ROLES = ["source", "test", "test-support", "config", "docs"];

const shouldBeText = (file: FileVersion): boolean => file.kind !== "gitlink" && TEXT_ROLES.includes(roleOf(file));

export const unchecked: Rule<KernelInput> = {
  id: "kernel/unchecked",
  effect: "escalate",
  locked: true,
  summary: "The patch, or a file in it, could not be read",
  detail:
    "The input is past a stated limit, or code, configuration or documentation holds binary data that no rule can read. Images, archives and test fixtures may be binary.",
  settle: "Save the file as UTF-8 text, or have a maintainer read it and approve.",
  settledBy: "reviewer",
  *check({ submission }) {
    if (submission.overLimit) {
      const settle = "Split the patch, or have a maintainer read it and approve.";
      yield { message: `Nothing was read, because the input is past a limit: ${submission.overLimit}`, settle };
    }
    for (const { instrument, task } of submission.lacking ?? []) {
      const remedy = instrument === "sandbox" ? "without --no-sandbox" : "with ASSAY_MODEL and its key set";
      yield {
        message: `Task ${task} held this same patch with the ${instrument}, which this check lacks.`,
        settle: `Check it again ${remedy}, or have a maintainer read that task and approve.`,
      };
    }
    for (const { head, path } of submission.changes) {
      if (head?.text === null && shouldBeText(head)) {
        yield { message: `${path} holds binary data, so no rule could read it.`, span: { path } };
      }
    }
  },
};
