import { hash } from "node:crypto";
import * as fs from "node:fs";
import { dirname, join } from "node:path";
import { afterEach, expect, test, vi } from "vitest";
import { LocalRepository } from "../../../sandbox/git/local.ts";
import { Repository } from "../../../sandbox/git/repository.ts";
import { captureWorkTree } from "../../../sandbox/git/work-tree.ts";
import { savedFile } from "../../support/cli.ts";
import { sampleRepository, scratchFolder } from "../../support/repository.ts";

afterEach(() => vi.unstubAllEnvs());

function sample(files = {}) {
  const repository = sampleRepository({ "a.txt": "one\n", "lib/b.txt": "two\n", "docs/c.txt": "three\n", ...files });
  const at = (name) => join(repository.path, name);
  const write = (name, text) => {
    fs.mkdirSync(dirname(at(name)), { recursive: true });
    fs.writeFileSync(at(name), text);
  };
  return { ...repository, at, write };
}

const bytesUnder = (folder) =>
  fs
    .readdirSync(folder, { recursive: true, withFileTypes: true })
    .map((entry) => [join(entry.parentPath, entry.name), entry.isFile()])
    .map(([path, isFile]) => `${path} ${isFile && hash("sha1", fs.readFileSync(path))}`);

async function captured({ path, git }, leftOut = []) {
  const gitDirectory = git("rev-parse", "--path-format=absolute", "--git-common-dir");
  const before = bytesUnder(gitDirectory);
  const local = await LocalRepository.find(path);
  const store = await Repository.overLocal(local);
  try {
    const head = git("rev-parse", "HEAD");
    const uncommitted = await captureWorkTree(local, store, head, leftOut);
    expect(bytesUnder(gitDirectory)).toEqual(before);
    const tree = await store.treeOf(uncommitted?.commit ?? head);
    const paths = (await store.listFiles(tree)).map((entry) => entry.path);
    const parents = String(await store.git(["log", "-1", "--format=%P", uncommitted?.commit ?? head])).trim();
    return { uncommitted, tree, paths, parents, texts: await store.readFiles(tree, paths) };
  } finally {
    await store.close();
  }
}

const nested = ({ at }) => sampleRepository({ "inner.txt": "" }, at("inner"));

test.each(
  Object.entries({
    "staged, unstaged, deleted and new files": ({ write, git, at }) => {
      write("a.txt", "staged\n");
      write("staged.txt", "new\n");
      git("add", "-A");
      write("a.txt", "then edited\n");
      write("deep/new é*.txt", "new\n");
      fs.rmSync(at("lib/b.txt"));
    },
    "an edit of the same size in the same second": ({ write }) => write("a.txt", "eno\n"),
    "ignored files": ({ write, git }) => {
      write(".gitignore", "*.log\n");
      write(".git/info/exclude", "local\n");
      for (const name of ["a.log", "forced.log", "local"]) write(name, "x");
      git("add", "--force", "forced.log");
    },
    "a file that will be added": ({ write, git }) => {
      write("later.txt", "text\n");
      git("add", "-N", "later.txt");
    },
    "a folder that became a link, and a file that became a folder": ({ at, write }) => {
      fs.renameSync(at("lib"), at("moved"));
      fs.symlinkSync("moved", at("lib"));
      fs.rmSync(at("a.txt"));
      write("a.txt/within", "x");
    },
    autocrlf: ({ write, git }) => {
      git("config", "core.autocrlf", "true");
      write("a.txt", "one\r\n");
      write("new.txt", "new\r\n");
    },
    attributes: ({ write }) => {
      write(".gitattributes", "*.txt text eol=crlf\n");
      write(".git/info/attributes", "*.md text\n");
      for (const name of ["a.txt", "new.md", "new.bin"]) write(name, "one\r\n");
    },
    "a new mode": ({ at }) => fs.chmodSync(at("a.txt"), 0o755),
    "modes that are not trusted": ({ at, git }) => {
      git("config", "core.fileMode", "false");
      fs.chmodSync(at("a.txt"), 0o755);
    },
    "a sparse checkout": ({ git, write }) => {
      git("sparse-checkout", "set", "--cone", "--sparse-index", "lib");
      write("lib/b.txt", "edited\n");
    },
    "a split index": ({ git, write }) => {
      git("update-index", "--split-index");
      write("a.txt", "edited\n");
    },
    "a nested repository": nested,
    "a submodule that has moved": (outer) => {
      const inner = nested(outer);
      outer.commit({});
      inner.commit({ "inner.txt": "later" });
    },
    "a submodule that is not checked out": (outer) => {
      nested(outer);
      outer.commit({});
      fs.rmSync(outer.at("inner"), { recursive: true });
      fs.mkdirSync(outer.at("inner"));
    },
  }),
)("records what `git add -A` would: %s", async (_name, change) => {
  const repository = sample();
  change(repository);
  const { tree, uncommitted } = await captured(repository);
  repository.git("add", "-A");
  expect(tree).toBe(repository.git("write-tree"));
  expect(uncommitted === null).toBe(tree === repository.git("rev-parse", "HEAD^{tree}"));
});

test("reads a linked work tree, from a folder within it", async () => {
  const { git } = sample();
  const path = join(scratchFolder(), "linked");
  git("worktree", "add", "-q", "-b", "other", path);
  fs.writeFileSync(join(path, "a.txt"), "linked\n");
  expect((await captured({ path: join(path, "lib"), git })).texts.get("a.txt")).toBe("linked\n");
});

test("the work tree of an unfinished merge has both parents", async () => {
  const repository = sample();
  const { git, branch, commit, write } = repository;
  const ours = branch("patch", { "a.txt": "ours\n" });
  git("checkout", "-q", "main");
  const theirs = commit({ "a.txt": "theirs\n" });
  git("checkout", "-q", "patch");
  expect(() => git("merge", "main")).toThrow();
  write("a.txt", "both\n");
  const { parents, texts } = await captured(repository);
  expect([parents, texts.get("a.txt")]).toEqual([`${ours} ${theirs}`, "both\n"]);
});

test("leaves out the user's global excludes, and named files unless they are tracked", async () => {
  vi.stubEnv("GIT_CONFIG_GLOBAL", savedFile(`[core]\nexcludesFile = ${savedFile("*.swp\n")}\n`));
  const repository = sample();
  for (const name of ["a.swp", "t[a]sk *.md", "task 1.md", "data/key", "a.txt"]) repository.write(name, "new");
  const { paths, texts } = await captured(repository, ["t[a]sk *.md", "data", "a.txt", "absent"].map(repository.at));
  expect(paths).toEqual(["a.txt", "docs/c.txt", "lib/b.txt", "task 1.md"]);
  expect(texts.get("a.txt")).toBe("new");
});

test("runs the user's own filters, and no program that the repository names", async () => {
  vi.stubEnv("GIT_CONFIG_GLOBAL", savedFile('[filter "upper"]\nclean = tr a-z A-Z\n'));
  const repository = sample({ ".gitattributes": "a.txt filter=upper\nb.txt filter=local\n" });
  const marker = join(scratchFolder(), "ran");
  const program = repository.at(".git/hooks/post-index-change");
  fs.mkdirSync(dirname(program), { recursive: true });
  fs.writeFileSync(program, `#!/bin/sh\ntouch ${marker}\n`, { mode: 0o755 });
  for (const key of ["filter.local.clean", "filter.upper.process", "core.fsmonitor"])
    repository.git("config", key, program);
  for (const name of ["a.txt", "lib/b.txt"]) repository.write(name, "edited");
  const { texts } = await captured(repository);
  expect([texts.get("a.txt"), texts.get("lib/b.txt"), fs.existsSync(marker)]).toEqual(["EDITED", "edited", false]);

  repository.git("config", "filter.local.required", "true");
  await expect(captured(repository)).rejects.toThrow(/--head HEAD.*lib\/b\.txt/s);
});

test("an LFS file is its pointer, whether or not it was fetched", async () => {
  const pointer = (text) =>
    `version https://git-lfs.github.com/spec/v1\noid sha256:${hash("sha256", text)}\nsize ${text.length}\n`;
  const files = { "fetched.bin": pointer("large"), "unfetched.bin": pointer("larger"), "empty.bin": "" };
  const repository = sample({ ".gitattributes": "*.bin filter=lfs -text\n", ...files });
  repository.git("config", "filter.lfs.process", "git-lfs filter-process");
  repository.git("config", "filter.lfs.required", "true");
  for (const [name, text] of Object.entries({ ...files, "fetched.bin": "large" })) repository.write(name, text);
  expect((await captured(repository)).uncommitted).toBeNull();
  repository.write("fetched.bin", "changed");
  expect((await captured(repository)).texts.get("fetched.bin")).toBe(pointer("changed"));
});
