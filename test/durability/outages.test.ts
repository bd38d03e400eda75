import { expect, test } from "vitest";
import { Refusal } from "../../demo/github/http.ts";
import { refuse, say } from "../../demo/model-server.ts";
import { LOST_CENT } from "../../demo/stories.ts";
import { alwaysDrafting, startApp, verdicts } from "../support/app.ts";

const drafter = alwaysDrafting(LOST_CENT.drafts[0]);
const eventsOf = ({ records }, type) => records.map(({ event }) => event).filter((event) => event.type === type);
const withTokens = ({ parts }, totalTokenCount) => ({
  status: 200,
  body: {
    candidates: [{ content: { role: "model", parts }, finishReason: "STOP" }],
    usageMetadata: { totalTokenCount },
  },
});

test("outages of the drafter, the adversary and GitHub are each shown and waited out", async () => {
  const limits = [refuse(429, "Slow down.")];
  const shown = [];
  const script = {
    drafter(request) {
      shown.push(...app.said(1));
      return (request.step === 1 && limits.pop()) || withTokens(drafter(request), 100);
    },
    adversary: [refuse(503, "Overloaded."), say({ objections: [] })],
  };
  const app = await startApp({ script, env: { ASSAY_MODEL_RETRIES: "0" } });
  const limit = new Refusal(403, "You have exceeded a secondary rate limit", { "retry-after": "1" });
  app.github.faults.push({ request: /^POST .*\/pulls$/, refusal: limit });

  const task = await app.task(await app.start(LOST_CENT.issue));

  expect(eventsOf(task, "outage")).toMatchObject([
    { service: "model", error: expect.stringContaining("429") },
    { service: "model", error: expect.stringContaining("503") },
    { service: "github", error: expect.stringContaining("rate limit") },
  ]);
  expect(shown).toContainEqual(expect.stringContaining("the model service is down"));
  expect([task.status, task.outage, verdicts(task)]).toEqual(["published", null, ["PASS"]]);
  expect(app.github.project.pullRequests).toHaveLength(1);
  // One reply before the limit and three after it.
  expect(eventsOf(task, "spent")).toMatchObject([{ usage: [{ tokens: 100 }] }]);
  expect(task.usage.reduce((sum, { tokens }) => sum + tokens, 0)).toBe(400);
});
