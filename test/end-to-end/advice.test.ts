import { expect, test } from "vitest";
import { LOST_CENT } from "../../demo/stories.ts";
import { writeTokens } from "../support/app.ts";
import { AGENT, HELD, SKIPPING, startPulls } from "../support/pulls.ts";

const ADVISE = "tests: none\nmode: advise\n";

test("under advise a rejection is reported and blocks nothing, until the policy changes or breaks", async () => {
  const app = await startPulls({ policy: ADVISE });
  const queued = async (pull) => app.runs(await app.settled(app.acts.enqueue(pull, "maintainer"))).at(-1).conclusion;
  const pull = await app.propose(AGENT, { ...SKIPPING, ...HELD });
  const { conclusion, output, actions } = app.check(pull);
  expect([conclusion, actions.map(({ label }) => label)]).toEqual(["neutral", ["Retry"]]);
  expect(output.title).toMatch(/^REJECT.*advice only/);
  expect(output.summary).toMatch(/blocks nothing.*Would be held for.*tests\/skipped/s);
  expect(await queued(pull)).toBe("neutral");

  app.setPolicy("tests: none\n");
  expect(await queued(pull)).toBe("action_required");
  await app.click(app.check(pull), "Retry");
  expect(app.check(pull).conclusion).toBe("failure");

  app.setPolicy(ADVISE);
  await app.click(app.check(pull), "Retry");
  expect(app.check(pull).conclusion).toBe("neutral");

  app.setPolicy(`${ADVISE}nonsense: true\n`);
  expect(await queued(pull)).toBe("action_required");
  await app.push(pull, { "notes.md": "More.\n" });
  expect(app.check(pull).conclusion).toBe("action_required");
});

test("under advise a held draft is still not pushed", async () => {
  const drafts = [{ ...LOST_CENT.drafts.at(-1) }];
  const app = await startPulls({ policy: `${ADVISE}outsider_issues: approve\n`, drafts });
  const number = await app.start(LOST_CENT.issue, "stranger");
  expect(await app.task(number)).toMatchObject({ status: "held", isAdvisory: false });
  expect(writeTokens(app.github)).toEqual([]);
});
