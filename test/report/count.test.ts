import { expect, test } from "vitest";
import { count } from "../../src/report/outcome.ts";

test.each([0, 2, 999, 1000, 20_000, 100_000, 1_234_567])("%i is grouped as English groups it", (number) => {
  expect(count(number, "test")).toBe(`${number.toLocaleString("en")} tests`);
});
