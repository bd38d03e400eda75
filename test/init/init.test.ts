import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { parse } from "yaml";
import { cli, SUM } from "../support/cli.ts";
import { sampleRepository } from "../support/repository.ts";

const POLICY = ".github/assay.yml";

test("a project that works needs no policy, and gets none", async () => {
  const { path } = sampleRepository(SUM.files);
  const { stdout, exitCode } = await cli().text("init", "--repo", path, "--write");
  expect(stdout).toMatch(/^ok .*1 passed, 0 failed.*No policy is needed/ms);
  expect([exitCode, existsSync(join(path, POLICY))]).toEqual([0, false]);
});

test("one failure behind another is cured, and the policy works at the first try and is never overwritten", async () => {
  const needs = `import { writeFileSync } from "node:fs";
if (!process.env.SUM_MODE) throw new Error("SUM_MODE is not set");
writeFileSync("data/sum.log", "");\n`;
  const { path } = sampleRepository({
    ...SUM.files,
    "package.json": JSON.stringify({ type: "module", scripts: { test: "node --test", lint: "no-such-linter ." } }),
    "sum.js": `import "./needs.js";\n${SUM.files["sum.js"]}`,
    "needs.js": needs,
    "ops/report.py": "print(1)\n",
  });
  const assay = cli();
  const found = await assay.json("init", "--repo", path, "--write");
  expect(found).toMatchObject({ exitCode: 0, suites: [{ passed: 1, failed: 0 }] });
  expect(parse(readFileSync(join(path, POLICY), "utf8"))).toEqual({
    tests: { env: { SUM_MODE: "test" }, before: "mkdir -p data" },
    paths: [{ match: ["ops"], tests: "none" }],
    checks: { lint: "off" },
  });

  writeFileSync(join(path, "sum.js"), `import "./needs.js";\n${SUM.fix["sum.js"]}`);
  expect((await assay.json("check", "--repo", path, "--policy", join(path, POLICY))).verdict).toBe("PASS");

  writeFileSync(join(path, POLICY), "lines: off\n");
  expect(await assay.json("init", "--repo", path, "--write")).toMatchObject({
    written: null,
    hints: [expect.stringContaining("not in force")],
  });
  expect(readFileSync(join(path, POLICY), "utf8")).toBe("lines: off\n");
});

test("an unknown runner gets its command and report", async () => {
  const { path } = sampleRepository({
    "add.sh": "echo $(($1 + $2))\n",
    "run-tests.sh": "sh test/all.sh\n",
    "test/all.sh": `echo '<testsuite tests="1"><testcase name="adds"/></testsuite>' > out.xml\n`,
  });
  const { exitCode, policy } = await cli().json("init", "--repo", path);
  expect([exitCode, parse(policy)]).toEqual([0, { tests: { command: "bash run-tests.sh", report: "out.xml" } }]);
});

test("tests that fail for a reason of their own are shown, and not switched off", async () => {
  const { path } = sampleRepository({ ...SUM.files, ...SUM.carelessFix });
  expect(await cli().json("init", "--repo", path)).toMatchObject({
    exitCode: 2,
    policy: null,
    suites: [{ works: false, failures: [{ test: "adds two" }] }],
  });
});
