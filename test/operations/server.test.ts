import { generateKeyPairSync, randomUUID } from "node:crypto";
import { once } from "node:events";
import { copyFileSync } from "node:fs";
import { request } from "node:http";
import { join } from "node:path";
import { describe, expect, onTestFinished, test } from "vitest";
import { Refusal } from "../../demo/github/http.ts";
import { requireSharedKey } from "../../src/operations/shared-key.ts";
import { createSigner } from "../../src/trail/keys.ts";
import { startApp } from "../support/app.ts";
import { hasFirestoreEmulator, startFirestore } from "../support/firestore.ts";
import { startGitHub } from "../support/github.ts";
import { scratchFolder } from "../support/repository.ts";
import { startServer } from "../support/server-process.ts";
import { hasValkey, startValkey } from "../support/valkey.ts";

const ENTRY = join(import.meta.dirname, "../../src/cli/main.ts");
const PATIENTLY = { timeout: 60_000, interval: 250 };
const ISSUE = { title: "Mend the sum", body: "" };
const LIMIT = 25 * 1024 * 1024;

const signingKey = () => generateKeyPairSync("ed25519").privateKey.export({ type: "pkcs8", format: "pem" });
const get = (base, path) => fetch(new URL(path, base));

async function untilTheEnd(starting) {
  const service = await starting;
  onTestFinished(async () => void (await service.stop()));
  return service;
}

test("readiness names a failing service and its error, and the process still takes deliveries", async () => {
  const { github } = await startApp();
  github.faults.push({ request: /^GET \/api\/v3\/app$/, refusal: new Refusal(502, "Bad Gateway") });
  const answer = await get(github.webhooks.url, "/readyz");
  expect([answer.status, (await get(github.webhooks.url, "/healthz")).status]).toEqual([200, 200]);
  expect(await (await get(github.webhooks.url, "/ping")).text()).toBe("PONG");
  expect((await answer.json()).services).toEqual({
    queue: { status: "up" },
    trail: { status: "up" },
    github: { status: "down", error: expect.stringContaining("Bad Gateway") },
    model: { status: "unprobed" },
  });
});

test("metrics count webhooks and jobs, and name no repository", async () => {
  const { github, open } = await startApp({ env: { LOG_LEVEL: "silent" } });
  await open(ISSUE);
  expect(await github.webhooks.deliver(github.webhooks.sent[0], "another secret")).toBe(400);
  const text = await (await get(github.webhooks.url, "/metrics")).text();
  expect(text.split("\n")).toEqual(
    expect.arrayContaining([
      'assay_webhook_seconds_count{status="200"} 1',
      'assay_webhook_seconds_count{status="400"} 1',
      'assay_job_seconds_count{queue="deliveries",outcome="done"} 1',
      'assay_jobs_pending{queue="deliveries"} 0',
      'assay_service_up{service="github"} 1',
    ]),
  );
  expect(text).not.toContain(github.project.fullName);
});

test("a body may be 25 MB and no more, whether or not its length is declared", async () => {
  const { github } = await startApp();
  const atTheLimit = { guid: randomUUID(), event: "ping", body: "{}".padEnd(LIMIT) };
  expect(await github.webhooks.deliver(atTheLimit)).toBe(200);

  const statusFor = async (declared, body) => {
    const headers = { "x-github-event": "ping", "x-github-delivery": "1", "x-hub-signature-256": "none", ...declared };
    const sending = request(github.webhooks.url, { method: "POST", headers }).on("error", () => {});
    sending.write(body);
    return (await once(sending, "response"))[0].statusCode;
  };
  expect(await statusFor({ "content-length": LIMIT + 1 }, "{")).toBe(413);
  expect(await statusFor({}, Buffer.alloc(LIMIT + 1))).toBe(413);
});

test("the sweep runs at the start and in every period", async () => {
  const { github } = await startApp({ env: { ASSAY_SWEEP_SECONDS: "0.2" } });
  const sweeps = () => github.requests.filter((line) => line === "GET /api/v3/app/hook/deliveries").length;
  await expect.poll(sweeps, PATIENTLY).toBeGreaterThan(2);
});

describe.skipIf(!hasValkey)("with Redis", () => {
  test("every process must have the same signing key", async () => {
    const { url } = await untilTheEnd(startValkey());
    const [first, same, other] = [scratchFolder(), scratchFolder(), scratchFolder()];
    await expect(requireSharedKey(url, first, {})).rejects.toThrow(
      /REDIS_URL needs one signing key.*ASSAY_SIGNING_KEY/,
    );
    for (const folder of [first, other]) createSigner(folder);
    copyFileSync(join(first, "signing-key.pem"), join(same, "signing-key.pem"));
    await requireSharedKey(url, first, {});
    await requireSharedKey(url, same, {});
    await expect(requireSharedKey(url, other, {})).rejects.toThrow("sign with a different key");
    await requireSharedKey(url, other, { ASSAY_SIGNING_KEY: signingKey() });
  });

  test.skipIf(!hasFirestoreEmulator)(
    "the web role stores or refuses, a worker acts, and both end on SIGTERM",
    async () => {
      const { github } = await startGitHub();
      const [valkey, firestore] = await Promise.all([untilTheEnd(startValkey()), untilTheEnd(startFirestore())]);
      const env = { ...github.env, ...firestore.env, REDIS_URL: valkey.url, ASSAY_SIGNING_KEY: signingKey() };
      const startAs = (ASSAY_ROLE) => untilTheEnd(startServer(ENTRY, scratchFolder(), { ...env, ASSAY_ROLE }));
      const web = await startAs("web");
      const { webhooks, project } = github;
      webhooks.url = `${web.origin}/api/github/webhooks`;
      const { number } = await webhooks.openIssue("maintainer", ISSUE);
      expect(github.requests).toEqual([]);

      await valkey.kill();
      await webhooks.label(number, "maintainer");
      expect(webhooks.sent.map(({ status }) => status)).toEqual([200, 503]);
      const unready = await get(web.origin, "/readyz");
      expect([unready.status, (await unready.json()).services.queue.status]).toEqual([503, "down"]);

      await valkey.start();
      const worker = await startAs("worker");
      const refused = webhooks.sent[1];
      await expect.poll(() => webhooks.deliver(refused), PATIENTLY).toBe(200);
      const said = () => project.appCommentsOn(number).map(({ body }) => body);
      await expect.poll(said, PATIENTLY).toEqual([expect.stringContaining("no model is configured")]);
      expect((await get(worker.origin, "/readyz")).status).toBe(200);
      expect((await fetch(`${worker.origin}/api/github/webhooks`, { method: "POST" })).status).toBe(404);

      expect(await Promise.all([web.stop("SIGTERM"), worker.stop("SIGTERM")])).toEqual([0, 0]);
      for (const server of [web, worker]) {
        const lines = server.output().trim().split("\n");
        expect(lines.map((line) => JSON.parse(line).msg).at(-1)).toBe("Handing over");
        expect(server.output()).not.toContain(ISSUE.title);
      }
    },
  );
});
