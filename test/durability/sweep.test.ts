import { once } from "node:events";
import { createServer } from "node:http";
import { pino } from "pino";
import { expect, onTestFinished, test, vi } from "vitest";
import { Refusal } from "../../demo/github/http.ts";
import { sweep } from "../../src/github/sweep.ts";
import { startGitHub } from "../support/github.ts";

const REDELIVERY = /^POST .*\/attempts$/;

/** The stand-in, with a receiver that answers every webhook with `status`. */
async function sweeper(status = 200, resume = async () => {}) {
  const { github, access } = await startGitHub();
  const received = [];
  const receiver = createServer(({ headers }, response) => {
    received.push(headers["x-github-delivery"]);
    response.writeHead(status).end();
  });
  await once(receiver.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => receiver.close().closeAllConnections());
  github.webhooks.url = `http://127.0.0.1:${receiver.address().port}`;
  const logged = [];
  const log = pino({}, { write: (line) => logged.push(JSON.parse(line).msg) });
  const { sent } = github.webhooks;
  const record = (guid, answer) => sent.push({ guid, event: "issues", body: "{}", status: answer });
  const deliver = vi.spyOn(github.webhooks, "deliver");
  const run = async () => {
    await sweep({ access, runner: { resume }, log });
    await Promise.all(deliver.mock.results.map(({ value }) => value));
  };
  return { github, received, logged, record, run };
}

function skipMinutes(minutes) {
  vi.setSystemTime(Date.now() + minutes * 60_000);
  onTestFinished(() => vi.useRealTimers());
}

test("asks once for each delivery that never arrived, on any page, oldest first", async () => {
  const { received, record, run } = await sweeper();
  record("timed-out", 0);
  record("mended", 500);
  record("twice", 502);
  for (let n = 0; n < 220; n++) record(`fine-${n}`, 200);
  record("mended", 202);
  record("twice", 503);
  await run();
  await run();
  expect(received).toEqual(["timed-out", "twice"]);
});

test("later sweeps read only what is new", async () => {
  const { github, received, record, run } = await sweeper();
  for (let n = 0; n < 220; n++) record(`fine-${n}`, 200);
  await run();
  skipMinutes(20);
  record("newer", 200);
  await run();
  github.requests.length = 0;
  record("missed", 0);
  await run();
  expect(github.requests.filter((request) => request.startsWith("GET"))).toHaveLength(1);
  expect(received).toEqual(["missed"]);
});

test("a delivery that keeps failing is asked for less and less often, and then given up", async () => {
  const { received, logged, record, run } = await sweeper(500);
  record("bad", 500);
  for (let n = 0; n < 5; n++) await run();
  expect(received).toHaveLength(3);
  for (let n = 0; n < 16; n++) {
    skipMinutes(1441);
    await run();
  }
  expect(received).toHaveLength(9);
  expect(logged.filter((message) => /Gave up/.test(message))).toHaveLength(1);
});

test("neither a refused redelivery nor a failure to wake tasks stops the rest", async () => {
  const { github, received, logged, record, run } = await sweeper(200, () => Promise.reject(new Error("damaged")));
  record("refused", 0);
  record("next", 0);
  github.faults.push({ request: REDELIVERY, refusal: new Refusal(422, "Validation Failed") });
  await run();
  expect(received).toEqual(["next"]);
  expect(logged).toContain("The sweep could not wake unfinished tasks");
});

test("a rate limit is waited out, and loses no delivery", async () => {
  const { github, received, logged, record, run } = await sweeper();
  record("first", 0);
  record("second", 0);
  github.faults.push({ request: REDELIVERY, refusal: new Refusal(429, "Slow down", { "retry-after": "600" }) });
  await run();
  await run();
  expect([received, logged]).toEqual([[], [expect.stringContaining("outage")]]);
  skipMinutes(11);
  await run();
  expect(received).toEqual(["first", "second"]);
});
