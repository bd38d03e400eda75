import { Redis } from "ioredis";
import { expect, onTestFinished, test } from "vitest";
import { queue } from "../../src/doctor/checks/queue.ts";
import { trail } from "../../src/doctor/checks/trail.ts";
import { diagnose } from "../../src/doctor/examine.ts";
import { openTrail } from "../../src/trail/open.ts";
import { hasFirestoreEmulator, startFirestore } from "../support/firestore.ts";
import { scratchFolder } from "../support/repository.ts";
import { hasValkey, startValkey } from "../support/valkey.ts";

const ask = (check, env) => diagnose(check, { dataDirectory: scratchFolder(), env }, 60);

test.skipIf(!hasValkey)("Redis must take the password and evict nothing", async () => {
  const { url, stop } = await startValkey();
  const admin = new Redis(url);
  onTestFinished(async () => {
    admin.disconnect();
    await stop();
  });
  const env = { REDIS_URL: url };
  expect(await ask(queue, env)).toMatchObject({ status: "ok", detail: expect.stringMatching(/answers$/) });
  await admin.config("SET", "maxmemory-policy", "allkeys-lru");
  expect(await ask(queue, env)).toMatchObject({ status: "wrong", cure: expect.stringContaining("noeviction") });
  await admin.config("SET", "requirepass", "a-password");
  expect(await ask(queue, env)).toMatchObject({ status: "wrong", detail: expect.stringContaining("NOAUTH") });
});

test.skipIf(!hasFirestoreEmulator)("Firestore is written and read, and gains no event", async () => {
  const { env, stop } = await startFirestore();
  onTestFinished(stop);
  for (const _ of ["first", "again"]) expect(await ask(trail, env)).toMatchObject({ status: "ok" });
  const opened = await openTrail(scratchFolder(), env);
  expect(await Array.fromAsync(opened.feed())).toEqual([]);
  await opened.close();
});
