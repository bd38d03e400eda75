import { belongsToTests, roleOf } from "../../facts/roles.ts";
import { addedRuns, removedLines } from "../../patch/lines.ts";
import type { Change } from "../../schema/patch.ts";
import type { Submission } from "../../schema/submission.ts";

const DEFINITION =
  /^(#|\/[/*]|(export|pub\S*|async|import|from|use|package|def|class|func|function|fn|const|let|var|type|struct|enum|interface)\b|\w+ *(:[^=]+)?=[^=])/;

/** Every new block is a definition at the top level of its file. */
function onlyAddsDefinitions(change: Change): boolean {
  const openings = addedRuns(change).flatMap((lines) => lines.find(({ text }) => text.trim() !== "") ?? []);
  const onlyAdds = roleOf(change) === "source" && removedLines(change).length === 0 && openings.length > 0;
  return onlyAdds && openings.every(({ text }) => DEFINITION.test(text));
}

/** The patch adds code beside the program's, and no line that was there calls it. */
export function leavesOldCodeAlone({ changes }: Submission): boolean {
  const code = changes.filter((change) => !belongsToTests(change) && roleOf(change) !== "docs");
  return code.length > 0 && code.every(onlyAddsDefinitions);
}
