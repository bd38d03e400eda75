import { join } from "node:path";
import { InputError } from "../../../gate/schema/errors.ts";
import { Sandbox } from "../../../sandbox/sandbox.ts";
import { type CommonOptions, dataDirectoryOf } from "../../cli/options.ts";
import { printProgress } from "../../cli/print.ts";
import { EXIT } from "../../cli/result.ts";
import { type Attempt, attempt, type Trial } from "./attempt.ts";
import type { Tally } from "./tally.ts";

/** Without a sandbox every task would escalate, which would look like a gate that lets nothing through. */
export async function workingSandbox(options: CommonOptions): Promise<Sandbox> {
  const cacheDirectory = join(dataDirectoryOf(options), "cache");
  const sandbox = new Sandbox({ cacheDirectory, isolate: options.sandbox ?? true });
  const trouble = await sandbox.selfTest();
  if (trouble) throw new InputError(`${trouble.error} ${trouble.remedy}`);
  return sandbox;
}

export async function attemptEach(sandbox: Sandbox, label: string, trials: Trial[]): Promise<Attempt[]> {
  const attempts: Attempt[] = [];
  for (const trial of trials) {
    const done = await attempt(sandbox, trial);
    attempts.push(done);
    printProgress(
      `${label} ${attempts.length}/${trials.length} ${done.name}: ${done.verdict}, ${done.heldBack.result}`,
    );
  }
  return attempts;
}

export function exitCodeOf(tallies: Tally[]): number {
  if (tallies.some(({ wrongPasses }) => wrongPasses.length > 0)) return EXIT.REJECT;
  return tallies.some(({ unjudged }) => unjudged.length > 0) ? EXIT.ESCALATE : EXIT.PASS;
}
