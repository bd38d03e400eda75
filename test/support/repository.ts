import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { onTestFinished } from "vitest";

const IDENTITY = ["-c", "user.name=Sample", "-c", "user.email=sample@example.invalid"];

/** A folder that is removed when the running test ends. */
export function scratchFolder() {
  const folder = mkdtempSync(join(tmpdir(), "assay-test-"));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

/** A real repository with `files` committed on main. In `commit`, null deletes a file. */
export function sampleRepository(files, path = scratchFolder()) {
  const env = { PATH: process.env.PATH, GIT_CONFIG_GLOBAL: "/dev/null" };
  const git = (...args) =>
    execFileSync("git", ["-C", path, ...IDENTITY, ...args], { env, encoding: "utf8", stdio: "pipe" }).trim();
  const commit = (changed, message = "Apply the change") => {
    for (const [name, content] of Object.entries(changed)) {
      mkdirSync(dirname(join(path, name)), { recursive: true });
      if (content === null) rmSync(join(path, name));
      else writeFileSync(join(path, name), content);
    }
    git("add", "-A", "--force");
    git("commit", "-q", "--allow-empty", "-m", message);
    return git("rev-parse", "HEAD");
  };
  const branch = (name, changed, message) => {
    git("checkout", "-qb", name);
    return commit(changed, message);
  };
  mkdirSync(path, { recursive: true });
  git("init", "-qb", "main");
  commit(files, "Start the project");
  return { path, git, commit, branch };
}
