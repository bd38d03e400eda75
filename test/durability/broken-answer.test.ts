import { once } from "node:events";
import { createServer } from "node:http";
import { expect, onTestFinished, test } from "vitest";
import { createClient } from "../../src/github/client.ts";

test("an answer that breaks off is an outage, not an empty list", async () => {
  const server = createServer((_, response) => {
    response.writeHead(200, { "content-type": "application/json" }).write('[{"id":', () => response.destroy());
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => server.close());
  const { issues } = createClient(`http://127.0.0.1:${server.address().port}`, "unused").rest;
  const comments = issues.listComments({ owner: "sample", repo: "project", issue_number: 1 });
  await expect(comments).rejects.toMatchObject({ name: "Outage", service: "github" });
});
