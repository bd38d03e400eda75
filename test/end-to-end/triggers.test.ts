import { expect, test } from "vitest";
import { Refusal } from "../../demo/github/http.ts";
import { LOST_CENT } from "../../demo/stories.ts";
import { startApp } from "../support/app.ts";

const { issue: ISSUE } = LOST_CENT;
const QUIET = { env: { LOG_LEVEL: "silent" } };
const policy = (text) => ({ ...QUIET, files: { ".github/assay.yml": text } });

test("only a writer's label or command starts a task", async () => {
  const app = await startApp();
  const { github } = app;
  github.project.roles.set("triager", "triage").set("helper[bot]", "write").set("keeper", "maintain");
  const issue = await app.open(ISSUE, "visitor");
  for (const by of ["visitor", "triager", "helper[bot]"]) await app.label(issue, by);
  await app.settled(github.webhooks.label(issue, "maintainer", "bug"));
  await app.comment(issue, "/assay draft", "visitor");
  await app.comment(issue, "/assay retry");
  expect(await app.task(issue)).toBeNull();
  expect(app.said(issue)).toEqual([expect.stringContaining("write access"), expect.stringContaining("has no task")]);

  await app.label(issue, "keeper");
  expect((await app.task(issue)).opening).toMatchObject({ by: "keeper", task: { standing: "outsider" } });
});

test("a delivery with the wrong signature is refused and does nothing", async () => {
  const app = await startApp(QUIET);
  const { webhooks } = app.github;
  const issue = await app.open(ISSUE);
  const opened = webhooks.sent.at(-1);
  const body = JSON.stringify({ ...JSON.parse(opened.body), action: "labeled", label: { name: "assay" } });
  expect(await app.settled(webhooks.deliver({ ...opened, guid: "other", body }, "development"))).toBe(400);
  expect(await app.task(issue)).toBeNull();
});

test("the task is what the labeller saw, however late the delivery is handled", async () => {
  const app = await startApp();
  const { github } = app;
  const issue = await app.open(ISSUE, "visitor");
  await app.comment(issue, "It happens with 7 people too", "visitor");
  const edited = await app.comment(issue, "Harmless", "visitor");
  github.faults.push({ request: /access_tokens/, refusal: new Refusal(503, "Unavailable") });
  await github.webhooks.label(issue, "maintainer");
  await github.webhooks.editIssue(issue, "visitor", "Something else");
  await github.webhooks.editComment(edited, "Something else");
  await app.comment(issue, "Something later", "visitor");

  expect((await app.task(issue)).opening.task).toMatchObject({
    ...ISSUE,
    comments: [{ author: "visitor", body: "It happens with 7 people too" }],
  });
});

test("an issue from a listed agent starts a task; another bot's does not", async () => {
  const app = await startApp(policy('agents: ["Planner[bot]"]\n'));
  expect(await app.task(await app.open(ISSUE, "other[bot]"))).toBeNull();
  expect((await app.task(await app.open(ISSUE, "planner[bot]"))).opening.task.standing).toBe("agent");
});

test.each([
  ["paused: true\n", "paused"],
  ["agnets: []\n", "agnets"],
])("with the policy %j no task starts, and the labeller is told why", async (text, reason) => {
  const app = await startApp(policy(text));
  const issue = await app.start(ISSUE);
  expect(await app.task(issue)).toBeNull();
  expect(app.said(issue)).toEqual([expect.stringContaining(reason)]);
});

test("the organisation's policy applies to a repository that has none", async () => {
  const app = await startApp(QUIET);
  app.github.sharePolicy("paused: true\n");
  const issue = await app.open(ISSUE);
  await app.label(issue, "maintainer");
  expect(await app.task(issue)).toBeNull();
  expect(app.said(issue)).toEqual([expect.stringContaining("paused: true")]);
});
