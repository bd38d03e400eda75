import { InputError } from "../../../gate/schema/errors.ts";
import type { Session } from "../access.ts";
import type { Subject } from "./check-runs.ts";
import { type PullRequest, readPullRequest } from "./pull-request.ts";

/**
 * A check belongs to a commit, and against another base the same commit is another patch: a pass for the one would
 * be read as a pass for the other. `runs` are the App's on this pull request's head.
 */
export async function assertOneBase(session: Session, pull: PullRequest, runs: Subject[]): Promise<void> {
  const others = runs.filter(({ number, notice }) => number !== pull.number && notice !== "not-gated");
  for (const number of new Set(others.map((run) => run.number))) {
    const other = await readPullRequest(session, number);
    if (other.state !== "open" || other.head.sha !== pull.head.sha || other.base.ref === pull.base.ref) continue;
    throw new InputError(
      `This commit is the head of both #${number} and #${pull.number}, which have different base branches. ` +
        "One check cannot speak for both: push another commit to one of them, or close one.",
    );
  }
}
