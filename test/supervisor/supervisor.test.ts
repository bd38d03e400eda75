import { expect, onTestFinished, test, vi } from "vitest";
import { Runner } from "../../src/github/runner.ts";
import { Supervisor } from "../../src/supervisor/supervisor.ts";
import { openTrail } from "../../src/trail/open.ts";
import { opening } from "../support/opening.ts";
import { scratchFolder } from "../support/repository.ts";

const STOP = { type: "stopped", by: "maintainer" };

/** Supervisors on one trail, as in several processes. Their door has no repository, so each step ends in a hold. */
async function shared() {
  const trail = await openTrail(scratchFolder(), {});
  onTestFinished(() => trail.close());
  const repository = () => Promise.reject(new Error("no repository"));
  const supervisor = (report = async () => {}) => new Supervisor({ trail, models: null, door: { repository, report } });
  return { trail, supervisor };
}

test.each(["drafting", "held"])(
  "a slow report of %s does not stay on top of another process's newer one",
  async (slow) => {
    const { supervisor } = await shared();
    let shown;
    const other = supervisor(async ({ status }) => {
      shown = status;
    });
    await other.open("t1", opening());
    await supervisor(async ({ status }) => {
      if (status === slow) {
        await other.act("t1", STOP);
        await other.advance("t1");
      }
      shown = status;
    }).advance("t1");
    expect(shown).toBe("stopped");
  },
);

test("a report that is always refused is given up, until the task next moves", async () => {
  const { supervisor } = await shared();
  const locked = supervisor(() => Promise.reject(new Error("The issue is locked")));
  await locked.open("t1", opening());
  let sweeps = 0;
  for (; sweeps < 50 && (await locked.unfinished()).length > 0; sweeps++) {
    await expect(locked.advance("t1")).rejects.toThrow("locked");
  }
  expect(sweeps).toBe(12);
  expect(await locked.state("t1")).toMatchObject({ status: "held", interruption: [{}], reported: false });
  await locked.act("t1", STOP);
  expect(await locked.unfinished()).toEqual(["t1"]);
});

test("sweeps add one wake-up for a waiting task, and pass over a damaged record and a local task", async () => {
  const { trail, supervisor } = await shared();
  const one = supervisor();
  await trail.store.create({ task: "bad", position: 1, repository: "example/sample", type: "opened", body: "{" });
  await one.open("local", opening({ place: { kind: "local", path: "/sample" } }));
  await one.open("t1", opening());
  const keys = new Set();
  const runner = new Runner(one, { add: async ({ key }) => keys.add(key) });
  for (const note of [
    { type: "outage", service: "model", error: "down" },
    { type: "spent", usage: [] },
  ]) {
    await runner.resume();
    await trail.append((await trail.read("t1")).at(-1), note);
  }
  await runner.resume();
  expect([await one.unfinished(), keys.size]).toEqual([["t1"], 1]);
});

test("a sweep leaves a pull request's new task to its delivery, which is making the check run", async () => {
  const { supervisor } = await shared();
  const one = supervisor();
  const place = { ...opening().place, kind: "pull-request", version: "v", changedAt: "", approvals: [] };
  for (const task of ["new", "moved"]) await one.open(task, opening({ place }));
  await one.act("moved", STOP);
  const woken = [];
  const runner = new Runner(one, { add: async ({ payload }) => woken.push(payload) });
  await runner.resume();
  expect(woken.splice(0)).toEqual(["moved"]);
  onTestFinished(() => vi.useRealTimers());
  vi.setSystemTime(Date.now() + 3_600_000);
  await runner.resume();
  expect(woken).toEqual(["new", "moved"]);
});

test("a new process reads the trail from the last bookmark, and misses no task from before it", async () => {
  const { trail, supervisor } = await shared();
  const earlier = supervisor();
  for (const task of ["old", "done", "done-later"]) await earlier.open(task, opening());
  await earlier.advance("done");
  onTestFinished(() => vi.useRealTimers());
  vi.setSystemTime(Date.now() + 3_600_000);
  await earlier.unfinished();
  await earlier.advance("done-later");
  await earlier.open("new", opening());

  vi.setSystemTime(Date.now() + 3 * 86_400_000);
  const feed = vi.spyOn(trail.store, "feed");
  expect(await supervisor().unfinished()).toEqual(["old", "new"]);
  expect(feed.mock.calls).toEqual([[{ after: "5" }]]);
});
