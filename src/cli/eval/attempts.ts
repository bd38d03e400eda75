import { InputError } from "../../../gate/schema/errors.ts";
import type { Sandbox } from "../../../sandbox/sandbox.ts";
import { type Attempt, attempt, type Trial } from "../../eval/models/attempt.ts";
import type { Tally } from "../../eval/models/tally.ts";
import { printProgress } from "../print.ts";
import { EXIT } from "../result.ts";

export async function attemptEach(sandbox: Sandbox, label: string, trials: Trial[]): Promise<Attempt[]> {
  const attempts: Attempt[] = [];
  for (const trial of trials) {
    const done = await attempt(sandbox, trial).catch((error: unknown) => unjudged(trial, error));
    attempts.push(done);
    printProgress(
      `${label} ${attempts.length}/${trials.length} ${done.name}: ${done.verdict ?? "no verdict"}, ${done.heldBack.result}`,
    );
  }
  return attempts;
}

/** One bad task must not lose the attempts that were already paid for. */
function unjudged({ instance }: Trial, error: unknown): Attempt {
  if (!(error instanceof InputError)) throw error;
  const heldBack = { result: "unjudged", error: error.message } as const;
  return { name: instance.instance_id, verdict: null, holds: [], drafts: 0, heldBack, patch: null, usage: [] };
}

export function exitCodeOf(tallies: Tally[]): number {
  if (tallies.some(({ wrongPasses }) => wrongPasses.length > 0)) return EXIT.REJECT;
  return tallies.some(({ unjudged }) => unjudged.length > 0) ? EXIT.ESCALATE : EXIT.PASS;
}
