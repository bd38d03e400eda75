import type { Wanted } from "../../../schema/lookups.ts";
import type { Submission } from "../../../schema/submission.ts";
import { type Ruling, ruling } from "../ruling.ts";
import type { Assertion } from "./assertion.ts";
import { assertionsOf } from "./assertions.ts";
import { judgeAdds, judgeChangesCode, judgeChangesFile, judgeRemoves, judgeRenames } from "./judge-changes.ts";
import { judgeCheck, judgeSameApi } from "./judge-checks.ts";
import { judgePassingCount, judgeTestCount } from "./judge-counts.ts";
import { judgeFileCount, judgeScope } from "./judge-scope.ts";
import { isFileName, isIn, searchKey } from "./search.ts";

export function judgeAssertion(submission: Submission, assertion: Assertion): Ruling {
  switch (assertion.kind) {
    case "tests-pass":
      return judgePassingCount(submission, assertion.count, assertion.whole);
    case "adds-tests":
      return judgeTestCount(submission, assertion.count);
    case "adds":
      return judgeAdds(submission, assertion.name, assertion.path);
    case "removes":
      return judgeRemoves(submission, assertion.name, assertion.path);
    case "renames":
      return judgeRenames(submission, assertion.name, assertion.to);
    case "changes-file":
      return judgeChangesFile(submission, assertion.path);
    case "changes-code":
      return judgeChangesCode(submission, assertion.name);
    case "check-passes":
      return judgeCheck(submission, assertion.check, assertion.command);
    case "same-api":
      return judgeSameApi(submission);
    case "only":
      return judgeScope(submission, assertion);
    case "changes-files":
      return judgeFileCount(submission, assertion.count);
    case "other":
      return assertion.fabricated
        ? ruling("fabricated", "The reader model made this sentence up; it is not in the description.")
        : ruling("open", "Code cannot check this.");
  }
}

/** The tree is searched only for what the patch's own lines leave open. */
export function wantedForProse(submission: Submission): Wanted {
  const unlessAdded = (name: string): string[] => (isIn("added", submission.changes, name) ? [] : [name]);
  const names = assertionsOf(submission).flatMap(({ assertion }) => {
    if (assertion.kind === "renames") return [assertion.name, ...unlessAdded(assertion.to)];
    if ((assertion.kind !== "adds" && assertion.kind !== "removes") || assertion.path) return [];
    return assertion.kind === "adds" ? unlessAdded(assertion.name) : [assertion.name];
  });
  return { searches: names.filter((name) => !isFileName(submission, name)).map(searchKey) };
}

/** The definitions that the description says are changed. */
export const namesSaidToChange = (submission: Submission): string[] =>
  assertionsOf(submission).flatMap(({ assertion }) =>
    assertion.kind === "changes-code" ? searchKey(assertion.name) : [],
  );
