import { once } from "node:events";
import { get } from "node:http";
import { join } from "node:path";
import { execa } from "execa";
import { expect, onTestFinished, test } from "vitest";
import { cli } from "../../support/cli.ts";
import { csrfIn } from "../../support/pages.ts";
import { HELD } from "../../support/pulls.ts";
import { sampleRepository } from "../../support/repository.ts";

const ASSAY = join(import.meta.dirname, "../../../script/assay");

test("`assay ui` answers only its own pages, and settles a local hold through the supervisor", async () => {
  const [sample, assay] = [sampleRepository({ ".github/assay.yml": "tests: none\n" }), cli()];
  sample.branch("notes", HELD);
  const { task, digest } = await assay.json("check", "--repo", sample.path);
  const server = execa(ASSAY, ["ui", "--data", assay.data], {
    env: { PATH: process.env.PATH },
    extendEnv: false,
    reject: false,
  });
  onTestFinished(() => void server.kill("SIGKILL"));
  const [url, port] = /http:\/\/127\.0\.0\.1:(\d+)/.exec(await once(server.stdout, "data"));
  const address = `${url}/tasks/${task}`;
  const read = async (page) => (await fetch(page)).text();
  expect(await read(url)).toContain(`/tasks/${task}`);

  const [renamed] = await once(get(address, { headers: { host: `example.invalid:${port}` } }), "response");
  expect(renamed.resume().statusCode).toBe(403);
  const csrf = csrfIn(await read(address));
  const approve = async (fields, origin = url) => {
    const body = new URLSearchParams({ csrf, digest, ...fields });
    return (await fetch(`${address}/approve`, { method: "POST", body, headers: { origin }, redirect: "manual" }))
      .status;
  };
  expect(await approve({}, "http://example.invalid")).toBe(403);
  expect(await approve({ csrf: "another" })).toBe(403);
  expect(await approve({ digest: "0".repeat(12) })).toBe(409);
  expect(await approve({ text: "x".repeat(300_000) })).toBe(413);
  expect(await approve({ text: "Checked the wording" })).toBe(303);
  expect(await read(address)).toContain("then approved by");

  expect(await assay.json("ui", "--port", port)).toMatchObject({
    exitCode: 3,
    error: expect.stringContaining("could not listen"),
  });
  server.kill("SIGINT");
  expect((await server).exitCode).toBe(0);
});
