import { createRequire } from "node:module";
import { expect, test } from "vitest";
import { INSTALLATION_ID, MANIFEST } from "../../demo/github/tokens.ts";
import { assemble } from "../../src/assemble.ts";
import { Delivery, READERS } from "../../src/github/deliveries.ts";
import { GitHubDoor } from "../../src/github/door.ts";
import { handleDelivery } from "../../src/github/handlers.ts";
import { startGitHub } from "../support/github.ts";
import { scratchFolder } from "../support/repository.ts";

const EXAMPLES = createRequire(import.meta.url)("@octokit/webhooks-examples");
const examplesOf = (event) => EXAMPLES.find((each) => each.name === event).examples;

/** An example as it would be had it been meant for Assay. */
const addressed = (example) => ({
  ...example,
  installation: { id: INSTALLATION_ID },
  sender: { ...example.sender, type: "User" },
  label: { name: "Assay" },
  comment: { id: 1, body: "/assay retry" },
  check_run: example.check_run && { ...example.check_run, external_id: "pull-1-2/0" },
});

test.each(MANIFEST.default_events)("GitHub's own examples of %s are handled without an error", async (event) => {
  const { github, access, target } = await startGitHub({ ".github/assay.yml": "pull_requests: all\n" });
  const dataDirectory = scratchFolder();
  const parts = await assemble({ dataDirectory, env: {}, door: new GitHubDoor(access, dataDirectory) });
  const services = { access, supervisor: parts.supervisor, runner: { wake: async () => {} } };
  const sha = github.repository.lookUp("main");
  if (event.startsWith("check_")) {
    for (const head of ["one", "two"]) github.project.addPullRequest("someone", { title: head, body: "", head, sha });
  }

  const read = examplesOf(event).filter(({ action }) => `${event}.${action}` in READERS);
  expect(read.length).toBeGreaterThan(0);
  for (const [index, example] of read.entries()) {
    const reader = READERS[`${event}.${example.action}`];
    expect(() => Delivery.nullable().parse(reader("guid", example))).not.toThrow();
    const delivery = Delivery.parse(reader(`guid-${index}`, addressed(example)));
    github.project.roles.set(delivery.sender.login, "write");
    github.repository.git(["update-ref", `refs/heads/${example.repository.default_branch}`, sha]);
    // The stand-in answers with the example's own pull request, so that its real shape is read too.
    if (example.pull_request) {
      github.project.pullRequests.splice(0, 2, example.pull_request);
      github.repository.git(["update-ref", `refs/heads/${example.pull_request.base.ref}`, sha]);
    }
    await handleDelivery(services, { ...delivery, target });
  }
  expect(github.project.checkRuns.filter(({ external_id }) => external_id.endsWith("/unchecked"))).toEqual([]);
  await parts.close();
});

test("the manifest subscribes to exactly the events that are read", () => {
  const read = new Set(Object.keys(READERS).map((name) => name.split(".")[0]));
  expect(new Set(MANIFEST.default_events)).toEqual(read);
});
