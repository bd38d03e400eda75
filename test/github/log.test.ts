import { generateKeyPairSync } from "node:crypto";
import { PassThrough } from "node:stream";
import { expect, test } from "vitest";
import { openLog } from "../../src/github/log.ts";

test("a line stays JSON, without its secrets or what an error has attached", async () => {
  const output = new PassThrough();
  const log = await openLog({ level: "info", format: "json" }, output);
  const token = ["ghs", "16C7e42F292c6912E7710c838347Ae178B4a"].join("_");
  const key = String(generateKeyPairSync("ed25519").privateKey.export({ type: "pkcs8", format: "pem" }));
  const attached = { event: { body: "private words" }, request: { body: "private words" } };
  log.error({ err: Object.assign(new Error(`refused "${token}"`), attached), key, job: "a" }, "A job failed");
  const line = String(output.read());
  expect(JSON.parse(line)).toMatchObject({ severity: "ERROR", job: "a", msg: "A job failed" });
  for (const secret of [token, key.split("\n")[1], "private words"]) expect(line).not.toContain(secret);
});

test("a log for a terminal reaches its output, and leaves no listener on it", async () => {
  const output = new PassThrough();
  const listened = output.eventNames();
  const log = await openLog({ level: "info", format: "pretty" }, output);
  expect(output.eventNames()).toEqual(listened);
  log.info("Listening");
  await expect.poll(() => String(output.read())).toMatch(/INFO.*Listening/);
});
