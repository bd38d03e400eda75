import { copyFileSync, existsSync, mkdtempSync, readdirSync, rmSync, statSync, utimesSync } from "node:fs";
import { join } from "node:path";
import { type GitOptions, git, records } from "./command.ts";
import { type LocalRepository, usersSettings } from "./local.ts";
import { createStore } from "./store.ts";

export type WorkTreeGit = (args: string[], options?: GitOptions) => Promise<Buffer>;

/** The settings that decide what `git add` records. */
const RECORDING = [
  "^core\\.(autocrlf|eol|filemode|symlinks|ignorecase|precomposeunicode|trustctime|checkstat)$",
  "^core\\.(excludesfile|attributesfile|sparsecheckout)$",
  "^filter\\..*\\.(clean|process|required)$",
].join("|");

/** Makes a file's pointer as Git LFS does. LFS itself would store objects in the repository, and install hooks. */
const LFS_CLEAN = `set -e
mkdir -p "$LFS_OBJECTS"; file=$(mktemp "$LFS_OBJECTS/new.XXXXXX"); cat > "$file"; size=$(wc -c < "$file")
version="version https://git-lfs.github.com/spec/v1"
if [ "$size" -eq 0 ] || { [ "$size" -lt 1024 ] && grep -qF "$version" "$file"; }; then cat "$file"; exit; fi
id=$({ sha256sum 2>/dev/null || shasum -a 256; } < "$file" | cut -c 1-64)
folder="$LFS_OBJECTS/$(echo "$id" | cut -c 1-2)/$(echo "$id" | cut -c 3-4)"
mkdir -p "$folder"; mv "$file" "$folder/$id"
echo "$version"; echo "oid sha256:$id"; echo "size $size"`;

/** Git on a user's work tree, from a stand-in for its `.git` with a copy of its index. Objects go to `store`. */
export async function gitOnWorkTree(workTree: string, local: LocalRepository, store: string): Promise<WorkTreeGit> {
  const standIn = mkdtempSync(join(store, "work-tree-"));
  createStore(standIn, local.objectFormat);
  for (const name of ["info/attributes", "info/exclude"]) {
    rmSync(join(standIn, name));
    copyIfThere(local.gitDirectory, standIn, name);
  }
  for (const name of readdirSync(local.ownGitDirectory)) {
    if (name === "index" || name.startsWith("sharedindex.")) copyIfThere(local.ownGitDirectory, standIn, name);
  }
  const settings = [...(await recordingSettings(workTree))];
  const numbered = settings.flatMap(([key, value], at) => [
    [`GIT_CONFIG_KEY_${at}`, key],
    [`GIT_CONFIG_VALUE_${at}`, value],
  ]);
  const env = {
    ...Object.fromEntries(numbered),
    GIT_CONFIG_COUNT: String(settings.length),
    HOME: process.env.HOME,
    XDG_CONFIG_HOME: process.env.XDG_CONFIG_HOME,
    GIT_OBJECT_DIRECTORY: join(store, "objects"),
    LFS_OBJECTS: join(store, "lfs/objects"),
  };
  return (args, options) =>
    git(["-C", workTree, "--git-dir", standIn, "--work-tree", ".", ...args], { ...options, env });
}

/** Git rereads a file that is as new as the index, so a copy must not look newer than its original. */
function copyIfThere(from: string, to: string, name: string): void {
  if (!existsSync(join(from, name))) return;
  const seconds = Math.floor(statSync(join(from, name)).mtimeMs / 1000);
  copyFileSync(join(from, name), join(to, name));
  utimesSync(join(to, name), seconds, seconds);
}

/** Whoever wrote the work tree could write its `.git/config` too, so no filter that is named there is run. */
async function recordingSettings(workTree: string): Promise<Map<string, string>> {
  const asked = ["-C", workTree, "config", "-z", "--show-scope", "--get-regexp", RECORDING];
  const fields = records(await git(asked, { env: usersSettings(), mayFindNothing: true }));
  const settings = new Map<string, string>();
  for (let at = 0; at < fields.length; at += 2) {
    const isUsersOwn = fields[at] === "global" || fields[at] === "system";
    const [, key = "", value = "true"] = /^([^\n]*)(?:\n(.*))?$/s.exec(fields[at + 1] ?? "") ?? [];
    const isProgram = /\.(clean|process)$/.test(key);
    if (isProgram && key.startsWith("filter.lfs.")) settings.set("filter.lfs.clean", LFS_CLEAN);
    else if (isUsersOwn || !isProgram) settings.set(key, value);
  }
  return settings;
}
