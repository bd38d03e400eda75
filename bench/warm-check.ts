/**
 * Times `assay check`, with the base's run and dependencies cached, against one bare run of the same suite.
 *
 *   script/node bench/warm-check.ts                                   two generated suites of six seconds
 *   script/node bench/warm-check.ts --repo DIR --base REV --bare CMD  a checkout whose dependencies are installed
 */
import { mkdirSync, mkdtempDisposableSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { parseArgs } from "node:util";
import { execa } from "execa";
import { check, median } from "./assay.ts";

const ROUNDS = 3;
const FILES = 20;
const WORK = {
  computing:
    "const end = process.cpuUsage().user + 270_000; while (process.cpuUsage().user < end) for (let n = 0; n < 1e5; n++);",
  waiting: "await new Promise((done) => setTimeout(done, 270));",
};

const { values: options } = parseArgs({
  options: { repo: { type: "string" }, base: { type: "string" }, bare: { type: "string" } },
});
using scratch = mkdtempDisposableSync(join(tmpdir(), "assay-bench-"));

if (options.repo) await compare(options.repo, options.repo, options.base ?? "HEAD~", options.bare ?? "npm test");
else
  for (const [name, work] of Object.entries(WORK)) await compare(name, await generate(name, work), "HEAD~", "npm test");

async function compare(name: string, repo: string, base: string, bareCommand: string): Promise<void> {
  const args = ["--repo", repo, "--base", base, "--data", join(scratch.path, "data")];
  const cold = await check(args);
  const times = { bare: [] as number[], warm: [] as number[] };
  for (let round = 0; round < ROUNDS; round++) {
    times.bare.push((await execa(bareCommand, { shell: true, cwd: repo })).durationMs / 1000);
    times.warm.push((await check(args)).seconds);
  }
  const [bare, warm] = [median(times.bare), median(times.warm)];
  const seconds = `bare ${bare.toFixed(2)} s, cold ${cold.seconds.toFixed(2)} s, warm ${warm.toFixed(2)} s`;
  console.log(`${name}: ${cold.verdict}, ${seconds}, warm/bare ${(warm / bare).toFixed(2)}`);
}

/** A library whose last commit fixes a bug and adds a test to one of its files. */
async function generate(name: string, work: string): Promise<string> {
  const repo = join(scratch.path, name);
  const git = (...args: string[]) =>
    execa("git", ["-C", repo, "-c", "user.name=Bench", "-c", "user.email=bench@example.invalid", ...args]);
  const commit = async (files: Record<string, string>, message: string) => {
    for (const [path, text] of Object.entries(files)) {
      mkdirSync(dirname(join(repo, path)), { recursive: true });
      writeFileSync(join(repo, path), text);
    }
    await git("add", "-A");
    await git("commit", "-m", message);
  };
  const imports =
    'import assert from "node:assert";\nimport { test } from "node:test";\nimport { sum } from "../sum.js";\n';
  const testFile = (n: number) =>
    `${imports}test("adds ${n}", async () => {\n  ${work}\n  assert.equal(sum([${n}, 1]), ${n + 1});\n});\n`;
  mkdirSync(repo);
  await git("init");
  await commit(
    {
      "package.json": JSON.stringify({ type: "module", scripts: { test: "node --test" } }),
      "sum.js": "export const sum = (list) => list.reduce((a, b) => a + b);\n",
      ...Object.fromEntries(Array.from({ length: FILES }, (_, n) => [`test/${n}.test.js`, testFile(n)])),
    },
    "Start",
  );
  await commit(
    {
      "sum.js": "export const sum = (list) => list.reduce((a, b) => a + b, 0);\n",
      "test/0.test.js": `${testFile(0)}test("adds none", () => assert.equal(sum([]), 0));\n`,
    },
    "Fix the sum of an empty list",
  );
  return repo;
}
