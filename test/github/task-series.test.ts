import { expect, test } from "vitest";
import { nthTaskId, tasksNamed } from "../../src/github/task-series.ts";

test.each([0, 1, 2, 3, 4, 37])("a series of %i tasks is read whole, oldest first", async (length) => {
  const ids = Array.from({ length }, (_, n) => nthTaskId("pull-1-2", n + 1));
  const supervisor = { state: async (id) => (ids.includes(id) ? { id } : null) };
  expect((await tasksNamed(supervisor, "pull-1-2")).map(({ id }) => id)).toEqual(ids);
});
