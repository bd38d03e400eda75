import { execFileSync } from "node:child_process";
import { existsSync, readdirSync, renameSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { cli, SUM } from "../support/cli.ts";
import { sampleRepository, scratchFolder } from "../support/repository.ts";

function partialClone(filter) {
  const { path, git, commit, branch } = sampleRepository({ ...SUM.files, ".github/assay.yml": "lines: off\n" });
  commit({ "notes.txt": "one\n" });
  commit({ "notes.txt": "two\n" });
  branch("fix", { ...SUM.fix, ...SUM.test });
  git("config", "uploadpack.allowFilter", "true");
  const clone = join(scratchFolder(), "clone");
  git("clone", "-q", `--filter=${filter}`, `file://${path}`, clone);
  const inClone = (...args) => execFileSync("git", ["-C", clone, ...args], { stdio: "pipe" });
  const packs = () => readdirSync(join(clone, ".git/objects/pack")).filter((name) => name.endsWith(".promisor"));
  return { remote: path, clone, inClone, packs, args: ["--repo", clone, "--base", "origin/main"] };
}

test.each([
  ["blob:none", 1],
  ["tree:0", 2],
])("a clone made with %s is checked after %i fetches, by no program of its own", async (filter, fetches) => {
  const { clone, inClone, packs, args } = partialClone(filter);
  const mark = join(clone, "../ran");
  inClone("config", "remote.origin.uploadpack", `touch ${mark}; git-upload-pack`);
  const before = packs().length;
  expect(await cli().json("check", ...args)).toMatchObject({ verdict: "PASS", tests: { passedAtLeast: 2 } });
  expect([packs().length - before, existsSync(mark)]).toEqual([fetches, false]);
  inClone("fsck");
});

test("where the remote cannot be reached, the error names a command that mends it", async () => {
  const { remote, inClone, args } = partialClone("blob:none");
  renameSync(join(remote, ".git"), join(remote, "away"));
  const { error, exitCode } = await cli().json("scan", ...args);
  expect([exitCode, error]).toEqual([3, expect.stringContaining("partial clone")]);
  renameSync(join(remote, "away"), join(remote, ".git"));
  inClone(.../`git (.*?)`/.exec(error)[1].split(" "));
  renameSync(join(remote, ".git"), join(remote, "away"));
  expect((await cli().json("scan", ...args)).exitCode).toBe(0);
});

test("backtest reads every commit of a partial clone", async () => {
  const { clone } = partialClone("blob:none");
  expect((await cli().json("backtest", "--repo", clone)).summary).toMatchObject({ commits: 3, unread: 0 });
});
