import { expect, test } from "vitest";
import { roleOf } from "../../../gate/facts/roles.ts";

test.each([
  ["src/sum.spec.tsx", "test"],
  ["test/sum.js", "test"],
  ["pkg/sum_test.go", "test"],
  ["src/test/java/SumTest.java", "test"],
  ["tests/conftest.py", "test-support"],
  ["tests/common/mod.rs", "test-support"],
  ["testdata/sum_test.go", "fixture"],
  ["src/contest.py", "source"],
  ["src/main/java/test/Sum.java", "source"],
  ["Cargo.lock", "lock"],
  ["requirements.txt", "config"],
  ["docs/testing.md", "docs"],
])("%s is %s", (path, role) => {
  expect(roleOf({ path })).toBe(role);
});
