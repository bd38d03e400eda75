/**
 * Runs `assay check` many times on a tiny node:test project whose one test of the changed code fails by chance.
 *
 *   script/node bench/flakes.ts [--runs N] [BASE:HEAD]…
 *
 * Each pair is the chance that the test fails on base and at head.
 */
import { mkdirSync, mkdtempDisposableSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { parseArgs } from "node:util";
import { execa } from "execa";
import { type Checked, check, median } from "./assay.ts";

const { values: options, positionals } = parseArgs({
  options: { runs: { type: "string", default: "20" } },
  allowPositionals: true,
});
const chances = positionals.length > 0 ? positionals : ["0:0.5", "0.1:1", "0.1:0.1", "0.5:0.5"];

const source = (chance: number, name: string): string =>
  `export const double = (${name}) => (Math.random() < ${chance} ? 0 : 2 * ${name});\n`;
const tests = (imports: string, body: string): string =>
  `import assert from "node:assert/strict";\nimport { test } from "node:test";\n${imports}\n${body}\n`;

async function commit(folder: string, files: Record<string, string>): Promise<void> {
  for (const [path, text] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), text);
  }
  const git = execa({ cwd: folder });
  await git`git init -q`;
  await git`git add -A`;
  await git`git -c user.name=bench -c user.email=bench@example.invalid commit -qm Tidy`;
}

for (const [base = 0, head = 0] of chances.map((pair) => pair.split(":").map(Number))) {
  using scratch = mkdtempDisposableSync(join(tmpdir(), "assay-bench-"));
  const folder = join(scratch.path, "project");
  await commit(folder, {
    "package.json": JSON.stringify({ name: "sample", type: "module", scripts: { test: "node --test" } }),
    "src/double.js": source(base, "n"),
    "test/double.test.js": tests(
      'import { double } from "../src/double.js";',
      'test("doubles", () => assert.equal(double(2), 4));',
    ),
    "test/other.test.js": tests("", 'test("parses", () => assert.equal(Number("2"), 2));'),
  });
  await commit(folder, { "src/double.js": source(head, "count") });
  const checks: Checked[] = [];
  // Each has its own cache, so that no two share one lucky run of the base.
  for (let run = 0; run < Number(options.runs); run++)
    checks.push(
      await check(["--repo", folder, "--base", "HEAD~", "--head", "HEAD", "--data", join(scratch.path, `${run}`)]),
    );
  const verdicts = [...Map.groupBy(checks, ({ verdict }) => verdict)].map(([name, { length }]) => [name, length]);
  const seconds = median(checks.map((each) => each.seconds));
  console.log(JSON.stringify({ base, head, ...Object.fromEntries(verdicts), seconds }));
}
