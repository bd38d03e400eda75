import { cpSync, existsSync, mkdtempSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, dirname, join } from "node:path";
import { execa } from "execa";
import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest";
import { call, startModelServer } from "../demo/model-server.ts";
import { cli, SUM, savedFile } from "./support/cli.ts";
import { sampleRepository, scratchFolder } from "./support/repository.ts";

const ROOT = join(import.meta.dirname, "..");
const SLOW = { timeout: 480_000 };
const QUIETLY = ["--prefer-offline", "--no-audit", "--no-fund"];
const source = mkdtempSync(join(tmpdir(), "assay-package-"));

// A copy, so that work which is not yet committed is tested too.
beforeAll(async () => {
  const { stdout } = await execa("git", ["ls-files", "-z", "--cached", "--others", "--exclude-standard"], {
    cwd: ROOT,
  });
  for (const path of stdout.split("\0").filter((each) => each && existsSync(join(ROOT, each))))
    cpSync(join(ROOT, path), join(source, path));
  sampleRepository({}, source);
});
afterAll(() => rmSync(source, { recursive: true, force: true }));

async function expectToWork(program, env = {}) {
  const files = { ...SUM.fix, ...SUM.test };
  const model = await startModelServer({
    drafter: [
      ...Object.entries(files).map(([path, text]) => call("shell", { command: `cat > ${path} <<'END'\n${text}END` })),
      call("submit", { title: "Sum an empty list", summary: "", claims: [{ kind: "fixes", test: "adds none" }] }),
    ],
  });
  onTestFinished(() => model.close());
  const sample = sampleRepository(SUM.files);
  // Where the tests' bubblewrap is the checkout's own, an installed Assay has to find it on PATH.
  const path = { PATH: [env.PATH ?? process.env.PATH, join(ROOT, ".tools/bin")].join(delimiter) };
  const drafted = await cli({ ...model.env, ...path }, program).json(
    ...["run", "--repo", sample.path, "--task", savedFile(SUM.task)],
  );
  expect(drafted).toMatchObject({ exitCode: 0, verdict: "PASS", branch: expect.stringMatching(/^assay\//) });

  const assay = cli(path, program);
  sample.branch("careless", { ...SUM.carelessFix, ...SUM.test, "unloaded.js": "const = 1;\n" });
  const checked = await assay.json("check", "--repo", sample.path);
  expect(checked).toMatchObject({ exitCode: 1, verdict: "REJECT", tests: { regressed: ["adds two"] } });
  expect(checked.findings.map(({ rule }) => rule)).toContain("checks/syntax");
  expect((await assay.text("report", checked.task, "--html")).stdout).toContain("adds two");
}

test("packed and installed globally with the machine's own Node, it checks and drafts", SLOW, async () => {
  const prefix = scratchFolder();
  const built = join(prefix, "source");
  cpSync(source, built, { recursive: true });
  symlinkSync(join(ROOT, "node_modules"), join(built, "node_modules"));
  const { stdout } = await execa("npm", ["pack", "--silent", "--pack-destination", prefix], { cwd: built });
  rmSync(built, { recursive: true });
  await execa("npm", ["install", "--global", "--prefix", prefix, ...QUIETLY, join(prefix, stdout.trim())]);
  await expectToWork(join(prefix, "bin/assay"));
});

test(
  "installed in a project from a git URL, it works, and so does the manual's example with its types",
  SLOW,
  async () => {
    const project = scratchFolder();
    const env = { PATH: [dirname(process.execPath), process.env.PATH].join(delimiter) };
    writeFileSync(join(project, "package.json"), JSON.stringify({ type: "module" }));
    await execa("npm", ["install", ...QUIETLY, `git+file://${source}`], { cwd: project, env });
    await expectToWork(join(project, "node_modules/.bin/assay"), env);

    const [, example] = /```ts\n(.*?)```/s.exec(readFileSync(join(ROOT, "docs/library.md"), "utf8"));
    const wrongUse = "// @ts-expect-error\nexport const wrong: number = decision.verdict;\n";
    writeFileSync(join(project, "example.ts"), example + wrongUse);
    const strictly = ["--noEmit", "--strict", "--module", "nodenext", "example.ts"];
    await execa(join(ROOT, "node_modules/.bin/tsc"), strictly, { cwd: project, env });
    const { stdout } = await execa(process.execPath, ["example.ts"], { cwd: project });
    expect(stdout).toMatch(/^REJECT\n.*tests\/skipped/s);
  },
);
