import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import manifest from "../../package.json" with { type: "json" };
import { cli, SUM, savedFile } from "../support/cli.ts";
import { sampleRepository } from "../support/repository.ts";

test("--version prints the package's", async () => {
  expect(await cli().text("--version")).toMatchObject({ exitCode: 0, stdout: manifest.version, stderr: "" });
});

test("explain tells of one rule, lists them all, and suggests a name", async () => {
  const assay = cli();
  expect((await assay.text("explain", "Tests/Skipped")).stdout).toMatch(
    /^tests\/skipped\n.*Rejects\..*To settle \(the author\): /s,
  );
  expect((await assay.json("explain")).rules.map(({ id }) => id)).toContain("intent/reentry");
  expect(await assay.json("explain", "skipped")).toMatchObject({
    exitCode: 3,
    error: expect.stringContaining('there is no rule "skipped". Did you mean "tests/skipped"?'),
  });
});

test("SARIF puts a finding on its line, and the organisation's policy can waive it", async () => {
  const sample = sampleRepository(SUM.files);
  sample.branch("patch", {
    "my tests/a.test.js": 'import { test } from "node:test";\n\ntest.only("a", () => run());\n',
  });
  const sarif = async (env) => {
    const file = savedFile("");
    await cli(env).text("scan", "--repo", sample.path, "--sarif", file);
    return JSON.parse(readFileSync(file, "utf8")).runs[0];
  };
  const { tool, results } = await sarif({});
  const physicalLocation = { artifactLocation: { uri: "my%20tests/a.test.js" }, region: { startLine: 3 } };
  expect(results[0]).toMatchObject({ ruleId: "tests/only", level: "error", locations: [{ physicalLocation }] });
  expect(tool.driver.rules.map(({ id }) => id)).toContain("tests/only");

  const relaxed = await sarif({ ASSAY_ORGANISATION_POLICY: savedFile("rules:\n  tests/only: note\n") });
  expect(relaxed.results).toContainEqual(
    expect.objectContaining({ ruleId: "tests/only", level: "note", suppressions: [expect.anything()] }),
  );
});
