import type { Question } from "../../../worker/model.ts";
import { modelsFromEnvironment, withNamedModelsOnly } from "../../../worker/models.ts";
import { absent, type Check, ok } from "../check.ts";

const GREETING: Question = { system: "Answer in one word.", turns: [{ role: "user", text: "Are you ready?" }] };

export const model: Check = {
  name: "model",
  cure: "Check the model's id, key and address, and the account's quota (docs/worker.md).",
  async observe({ env }) {
    // With retries, the time would run out before the real error is shown.
    const models = await modelsFromEnvironment({ ...env, ASSAY_MODEL_RETRIES: "0" });
    if (!models) return absent("none", "Set GEMINI_API_KEY or ASSAY_MODEL to have patches drafted and challenged.");
    const byId = new Map([models.drafter, models.adversary, models.reader].map((each) => [each.id, each]));
    await Promise.all(byId.values().map((each) => each.ask(GREETING)));
    const caveat = withNamedModelsOnly(env).ASSAY_MODEL?.trim() ? "" : "; `check` asks none until ASSAY_MODEL is set";
    return ok(`${[...byId.keys()].join(" and ")} answered${caveat}`);
  },
};
