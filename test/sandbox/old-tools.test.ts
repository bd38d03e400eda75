// Ubuntu 22.04's git and bubblewrap, as the machine's own behind scripts that refuse what those versions lack.
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { findProgram } from "../../sandbox/ecosystems/programs.ts";
import { GIT_ENVIRONMENT } from "../../sandbox/git/command.ts";
import { Repository } from "../../sandbox/git/repository.ts";
import { sampleRepository, scratchFolder } from "../support/repository.ts";
import { sandboxed } from "./gathering.ts";

function pathWithOld(name, lacking, complaint) {
  const folder = scratchFolder();
  const refuse = `for word; do case $word in ${lacking}) echo "${complaint}" >&2; exit 129 ;; esac; done`;
  const script = `#!/bin/sh\n${refuse}\nexec ${findProgram(name, process.env)} "$@"`;
  writeFileSync(join(folder, name), script, { mode: 0o755 });
  return `${folder}:${process.env.PATH}`;
}

test("bubblewrap 0.6 runs commands, with shared memory of their own", async () => {
  const PATH = pathWithOld("bwrap", "--size|--disable-userns|--overlay", "bwrap: Unknown option $word");
  const bench = await (await sandboxed({ a: "" }, { env: { PATH } })).workbench();
  expect(await bench.shell("touch /dev/shm/a && ! test -w /usr/src")).toMatchObject({ exitCode: 0 });
  expect(await bench.shell("ls -A /dev/shm")).toMatchObject({ exitCode: 0, output: "" });
});

test("an older bubblewrap is named as the cause", async () => {
  const PATH = pathWithOld("bwrap", "--ro-bind-try", "bwrap: Unknown option $word");
  const { sandbox } = await sandboxed({ a: "" }, { env: { PATH } });
  expect((await sandbox.selfTest()).remedy).toContain("Install bubblewrap 0.6");
});

test("git 2.34 merges across a rename, finds conflicts and applies an empty patch", async () => {
  const text = (first, last) => [first, ..."bcdefgh", last, ""].join("\n");
  const sample = sampleRepository({ "a.txt": text("a", "z"), "gone.txt": "gone\n", "kept.txt": "kept\n" });
  const from = (name, change) => {
    sample.git("checkout", "-q", "main");
    return sample.branch(name, change);
  };
  const moved = from("moved", { "a.txt": null, "in/b.txt": text("A", "z") });
  const edited = from("edited", { "a.txt": text("a", "Z"), "gone.txt": null });
  const clashing = from("clashing", { "a.txt": text("a", "other") });
  const repository = await Repository.overLocal(sample.path, "sample/project");
  const { PATH } = GIT_ENVIRONMENT;
  onTestFinished(async () => {
    GIT_ENVIRONMENT.PATH = PATH;
    await repository.close();
  });
  GIT_ENVIRONMENT.PATH = pathWithOld("git", "--write-tree|--allow-empty", "usage: git merge-tree <base-tree>");

  const { tree } = await repository.merge(moved, edited);
  expect((await repository.listFiles(tree)).map(({ path }) => path)).toEqual(["in/b.txt", "kept.txt"]);
  expect(await repository.readFile(tree, "in/b.txt")).toBe(text("A", "Z"));
  expect(await repository.merge(edited, clashing)).toEqual({ conflicts: ["a.txt"] });
  expect(await repository.applyPatch(tree, Buffer.alloc(0))).toBe(tree);
});
