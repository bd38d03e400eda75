import { hash } from "node:crypto";
import { mkdirSync, readdirSync, renameSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { describe, expect, onTestFinished, test } from "vitest";
import { Policy } from "../../gate/schema/policy.ts";
import { firstRun } from "../../gate/schema/runs.ts";
import { lfsPath } from "../../sandbox/git/lfs.ts";
import { Repository } from "../../sandbox/git/repository.ts";
import { Sandbox } from "../../sandbox/sandbox.ts";
import { sampleRepository, scratchFolder } from "../support/repository.ts";
import { manifest, nodeTests, statuses } from "./gathering.ts";

const LFS = { ".gitattributes": "*.bin filter=lfs -text\n" };
const pointerTo = (text) =>
  `version https://git-lfs.github.com/spec/v1\noid sha256:${hash("sha256", text)}\nsize ${text.length}\n`;

function storeLfs(gitDirectory, text, content = text) {
  const path = lfsPath(gitDirectory, { oid: hash("sha256", text) });
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, content);
}

function addSubmodule(outer, inner, path) {
  outer.git("-c", "protocol.file.allow=always", "submodule", "add", "-q", inner.path, path);
  outer.git("-c", "protocol.file.allow=always", "submodule", "update", "-q", "--init", "--recursive");
  return outer.commit({}, "Add a submodule");
}

async function requestFor(sample, policy = {}) {
  const repository = await Repository.overLocal(sample.path);
  onTestFinished(() => repository.close());
  return { repository, base: await repository.resolve(sample.git("rev-parse", "main")), policy: Policy.parse(policy) };
}

async function benchOver(sample, isolate = true) {
  const request = await requestFor(sample);
  const sandbox = new Sandbox({ cacheDirectory: scratchFolder(), isolate });
  const bench = await sandbox.openWorkbench({ ...request, startTree: request.base.tree });
  onTestFinished(() => bench.close());
  const say = async (command) => {
    const { exitCode, output } = await bench.shell(command);
    expect(exitCode, output).toBe(0);
    return output.trim();
  };
  return { ...request, bench, say };
}

describe("the throwaway .git", () => {
  test.each([true, false])("answers as a clone's, and holds nothing else (isolated: %s)", async (isolate) => {
    const sample = sampleRepository({ a: "1" });
    sample.git("tag", "-am", "First", "v1.0.0");
    const commit = sample.commit({ b: "2" }, "Add b");
    sample.git("remote", "add", "origin", "https://user:word@example.invalid/a.git");
    const aside = sample.branch("aside", { private: "not for tests" });
    sample.git("tag", "aside-tag");
    const objects = () => readdirSync(join(sample.path, ".git/objects"), { recursive: true });
    const before = objects();
    const { say, repository } = await benchOver(sample, isolate);

    expect(await say("git rev-parse HEAD; git ls-files; git status --porcelain")).toBe(`${commit}\na\nb`);
    expect(await say("git log --format=%s; git describe")).toBe(
      `Add b\nStart the project\n${sample.git("describe", "main")}`,
    );
    expect(await say(`git fsck --no-dangling; git remote; git tag; ! git cat-file -e ${aside}`)).toBe("v1.0.0");
    expect(await say("test ! -e .git/hooks && ! grep -r example.invalid .git")).toBe("");
    const made = await say("git -c user.name=a -c user.email=a@b commit -q --allow-empty -m x; git rev-parse HEAD");
    await expect(repository.resolve(made)).rejects.toThrow("unknown revision");
    expect(objects()).toEqual(before);
    if (isolate) await say('! touch "$(cat .git/objects/info/alternates)/pack/x"');
  });

  test("a long history is cut off behind its nearest tag", async () => {
    const sample = sampleRepository({ a: "1" });
    const commits = Array.from({ length: 130 }, () => "commit refs/heads/long\ncommitter a <a@b> 1 +0000\ndata 1\nx\n");
    const repository = await Repository.mirror(join(sample.path, ".git"), "sample");
    await repository.git(["fast-import", "--quiet"], { input: commits.join("") });
    sample.git("reset", "-q", "--hard", "long");
    sample.git("tag", "-am", "Old", "v2", "main~120");
    const { say } = await benchOver(sample);
    expect(await say("git fsck; git describe; git rev-list --count HEAD")).toBe(`${sample.git("describe")}\n122`);
  });
});

test("files are converted on the way out and back, and untouched ones keep their blobs", async () => {
  const sample = sampleRepository({ "a.csv": "1\n", "b.csv": "1\n", "odd.txt": "1\r\n", "big.bin": pointerTo("data") });
  writeFileSync(join(sample.path, ".gitattributes"), `${LFS[".gitattributes"]}*.csv text eol=crlf\n*.txt text\n`);
  sample.git("add", ".gitattributes");
  sample.git("commit", "-qm", "Add attributes");
  storeLfs(join(sample.path, ".git"), "data");
  const { bench, say, base, repository } = await benchOver(sample);

  expect([await bench.readFile("a.csv"), await bench.readFile("big.bin")]).toEqual(["1\r\n", "data"]);
  expect(await say("git status --porcelain -- a.csv big.bin")).toBe("");
  expect(await bench.captureTree()).toBe(base.tree);
  await bench.writeFile("a.csv", "1\r\n2\r\n");
  const tree = await bench.captureTree();
  expect(await repository.diffs.files([base.tree, tree])).toMatchObject([{ head: { path: "a.csv" } }]);
  expect(await repository.readFile(tree, "a.csv")).toBe("1\n2\n");
  await say("rm .gitattributes");
  expect(await repository.readFile(await bench.captureTree(), "b.csv")).toBe("1\n");
});

test("submodules are there at their commits, nested ones too", async () => {
  const [deep, inner, outer] = ["deep", "inner", "outer"].map((name) => sampleRepository({ [name]: name }));
  addSubmodule(inner, deep, "more");
  addSubmodule(outer, inner, "libs/inner");
  outer.git("-C", "libs/inner", "checkout", "-q", "HEAD~");
  const { say, bench, base } = await benchOver(outer);
  expect(await say("cat libs/inner/inner libs/inner/more/deep; git status --porcelain")).toBe("innerdeep");
  expect(await say("git -C libs/inner rev-parse HEAD")).toBe(inner.git("rev-parse", "HEAD"));
  expect(await bench.captureTree()).toBe(base.tree);
});

describe("what cannot be supplied", () => {
  const project = {
    "package.json": manifest(),
    "a.test.js": nodeTests(
      'import fs from "node:fs";\ntest("plain", () => {});\nif (fs.existsSync("data/case")) test("case", () => {});',
    ),
  };
  const plan = { paths: ["a.js"], changedTests: [], runs: [] };
  async function gatherer(sample, change = {}) {
    const sandbox = new Sandbox({ cacheDirectory: scratchFolder(), isolate: true });
    const commit = sample.branch("patch", { "a.js": "", ...change });
    return async (policy) => {
      const request = await requestFor(sample, policy);
      return sandbox.gatherEvidence({ ...request, head: await request.repository.resolve(commit), plan });
    };
  }

  test("a missing submodule is named, and the run without it is not reused", async () => {
    const sample = sampleRepository(project);
    addSubmodule(sample, sampleRepository({ case: "1" }), "data");
    const gather = await gatherer(sample);
    const [modules, away] = [join(sample.path, ".git/modules"), join(scratchFolder(), "modules")];
    renameSync(modules, away);
    const [without] = (await gather()).suites;
    expect(without.missing).toMatchObject([{ path: "data", remedy: expect.stringContaining("submodule update") }]);
    expect((await gather({ paths: [{ match: "data/**", tests: "none" }] })).suites[0].missing).toBeUndefined();

    renameSync(away, modules);
    const [whole] = (await gather()).suites;
    expect(whole.missing).toBeUndefined();
    expect(statuses(firstRun(whole, "base"))).toMatchObject({ "a.test.js > case": "passed" });
  });

  test("a damaged LFS object that only the patch needs stops the runs, so that nothing is blamed on it", async () => {
    const sample = sampleRepository({ ...project, ...LFS, "pointer.txt": pointerTo("not filtered") });
    storeLfs(join(sample.path, ".git"), "data", "dada");
    const { suites, trouble } = await (await gatherer(sample, { "new.bin": pointerTo("data") }))();
    expect(suites).toEqual([]);
    expect(trouble).toMatchObject({
      error: expect.stringMatching(/^new\.bin/),
      remedy: expect.stringContaining("git lfs fetch"),
    });
  });
});
