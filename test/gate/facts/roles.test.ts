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
  ["src/snapshot/price.js", "source"],
  ["internal/golden/ratio.go", "source"],
  ["app/snapshots/store.py", "source"],
  ["src/fixtures/league.rs", "source"],
  ["lib/spec/parser.js", "source"],
  ["src/main/java/golden/Ratio.java", "source"],
  ["packages/test/src/index.ts", "source"],
  ["packages/golden/index.js", "source"],
  ["test/golden/out.js", "fixture"],
  ["fixtures/sample.js", "fixture"],
  ["packages/core/fixtures/sample.js", "fixture"],
  ["league/fixtures/rounds.py", "source"],
  ["test/fixtures/app/package.json", "config"],
  [".github/actions/test/action.yml", "config"],
  ["Cargo.lock", "lock"],
  ["requirements.txt", "config"],
  ["docs/testing.md", "docs"],
])("%s is %s", (path, role) => {
  expect(roleOf({ path })).toBe(role);
});
