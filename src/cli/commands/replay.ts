import { decide } from "../../../gate/decide.ts";
import { holdsBeyond } from "../../../gate/permit.ts";
import { InputError } from "../../../gate/schema/errors.ts";
import { readSubmission } from "../../trail/stored-submission.ts";
import type { CommonOptions } from "../options.ts";
import type { Result } from "../result.ts";
import { taskIn, withTrail } from "../with-trail.ts";

/** Decides again from each stored submission. No test is run and no model is asked. */
export const replay = (options: CommonOptions, id: string): Promise<Result> =>
  withTrail(options, async (trail) => {
    const { decisions: logged } = await taskIn(trail, id);
    const decisions = [];
    for (const { decision, ...stored } of logged) {
      const { verdict, findings, claims } = decide(await readSubmission(trail, stored));
      const differences = [...holdsBeyond(decision.findings, findings), ...holdsBeyond(findings, decision.findings)];
      const matches = verdict === decision.verdict && differences.length === 0;
      decisions.push({ verdict, logged: decision.verdict, matches, findings, claims });
    }
    const last = decisions.at(-1);
    if (!last) throw new InputError(`task ${id} has no verdict to replay`);
    const matches = decisions.every((decision) => decision.matches);
    const lines = decisions.map(
      (each, index) =>
        `Decision ${index + 1}: ${each.verdict}, ${each.matches ? "as logged" : `but the trail has ${each.logged} with other findings`}`,
    );
    return { json: { task: id, ...last, matches, decisions }, text: () => lines.join("\n"), exitCode: matches ? 0 : 1 };
  });
