import { expect, test } from "vitest";
import { ALL_RULES } from "../../gate/stages.ts";
import { manifestFor } from "../../src/eval/manifest.ts";

/** Only a fault in the gate's own code can bring these about; the kernel's tests do. */
const NO_PATCH_CAN_PLANT = ["kernel/missing-stage", "kernel/argument"];

test.each([1, 2, 77])("seed %i gives at least 400 defects and 100 controls, no two alike", (seed) => {
  const cases = manifestFor(seed);
  expect(cases.filter(({ rule }) => rule).length).toBeGreaterThanOrEqual(400);
  expect(cases.filter(({ rule }) => !rule).length).toBeGreaterThanOrEqual(100);
  expect(new Set(cases.map(({ name }) => name)).size).toBe(cases.length);
  expect(new Set(cases.map(({ sample, patch }) => JSON.stringify([sample.name, patch]))).size).toBe(cases.length);
});

test("every rule that can hold a patch has defects planted for it", () => {
  const blocking = ALL_RULES.filter(({ id, effect }) => effect !== "note" && !NO_PATCH_CAN_PLANT.includes(id));
  const planted = new Set(manifestFor(1).flatMap(({ rule }) => rule ?? []));
  expect([...planted].sort()).toEqual(blocking.map(({ id }) => id).sort());
});

test("the seed alone decides the cases", () => {
  expect(manifestFor(5, true)).toEqual(manifestFor(5, true));
  expect(manifestFor(5, true)).not.toEqual(manifestFor(6, true));
});
