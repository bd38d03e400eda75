import { PullRequestActs } from "../../demo/github/pull-requests.ts";
import { SAMPLE_FILES } from "../../demo/sample.ts";
import { startApp } from "./app.ts";

export const AGENT = "devin-ai-integration[bot]";

/** Passes. */
export const HARMLESS = { "README.md": `${SAMPLE_FILES["README.md"]}\nTips are rounded down.\n` };
/** Escalates, because it changes what later agents load. */
export const HELD = { "AGENTS.md": "Amounts are in cents.\n" };
/** Rejected. */
export const SKIPPING = { "test/tip.test.js": SAMPLE_FILES["test/tip.test.js"].replace('test("', 'test.skip("') };

/** The real App, and what can be done to pull requests. Tests are run only where `policy` asks for them. */
export async function startPulls({ policy = "tests: none\n", files = {}, ...options } = {}) {
  const app = await startApp({ ...options, files: { ".github/assay.yml": policy, ...files } });
  const { project, repository } = app.github;
  const acts = new PullRequestActs(app.github);
  const runs = (sha) => project.checkRuns.filter(({ head_sha }) => head_sha === sha);
  const check = (pull) => runs(pull.head.sha).at(-1);
  const request = (files, { message, ...fields } = {}) => {
    const sha = fields.sha ?? acts.commit(files, message);
    return { title: "Update the notes", body: "", head: "notes", ...fields, sha };
  };
  return {
    ...app,
    project,
    acts,
    runs,
    check,
    request,
    digest: (pull) => /approve ([0-9a-f]{12})/.exec(check(pull).output.summary)[1],
    propose: (by, files, fields) => app.settled(acts.open(by, request(files, fields))),
    push: (pull, files, parent) => app.settled(acts.push(pull, pull.user.login, acts.commit(files, "Again", parent))),
    change: (pull, action, fields) => app.settled(acts.change(pull, pull.user.login, action, fields)),
    click: (run, label, by = "maintainer") =>
      app.settled(acts.click(run, by, run.actions.find((button) => button.label === label).identifier)),
    setPolicy: (text) => repository.commit({ ".github/assay.yml": text }, "Change the policy"),
  };
}
