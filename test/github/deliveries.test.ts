import { createRequire } from "node:module";
import { expect, test } from "vitest";
import { MANIFEST } from "../../demo/github/tokens.ts";
import { Delivery, READERS } from "../../src/github/deliveries.ts";

const EXAMPLES = createRequire(import.meta.url)("@octokit/webhooks-examples");

test.each(Object.keys(READERS))("GitHub's own examples of %s become deliveries", (name) => {
  const [event, action] = name.split(".");
  const examples = EXAMPLES.find((each) => each.name === event).examples.filter((each) => each.action === action);
  expect(examples.length).toBeGreaterThan(0);
  for (const example of examples) {
    expect(() => READERS[name]("guid", example)).not.toThrow();
    const addressed = { installation: { id: 1 }, label: { name: "Assay" }, comment: { id: 1, body: "/assay draft" } };
    const delivery = Delivery.parse(READERS[name]("guid", { ...example, ...addressed }));
    expect(delivery.issue.title).toBe(example.issue.title);
  }
});

test("the manifest subscribes to exactly the events that are read", () => {
  const read = new Set(Object.keys(READERS).map((name) => name.split(".")[0]));
  expect(new Set(MANIFEST.default_events)).toEqual(read);
});
