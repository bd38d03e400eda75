import { flowRule } from "../flows/flow-rule.ts";

export const downloadAndRun = flowRule("download-and-run", {
  summary: "Something is downloaded and then run.",
  detail:
    "Follows a download through pipes, variables, helper functions and files to an interpreter or a new process. " +
    "Parsing a download, passing it to a fixed program, and install instructions in docs or messages are ordinary.",
  settle: "Commit the code or install it as a pinned package, or a reviewer confirms its source.",
});
