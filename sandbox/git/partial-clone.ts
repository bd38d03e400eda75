import { globSync, mkdtempSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { InputError, messageOf } from "../../gate/schema/errors.ts";
import { git, records } from "./command.ts";
import { RECENT_COMMITS } from "./history.ts";
import { type LocalRepository, usersSettings } from "./local.ts";
import type { Repository } from "./repository.ts";
import { layOut } from "./store.ts";

/** A clone without trees learns of the files only once it has those. */
const ROUNDS = 2;
/** Whoever wrote the work tree could write its `.git/config` too, so only settings that name no program are taken from it. */
const TAKEN = "^(remote\\..*\\.(url|promisor)|extensions\\.partialclone|http\\.(.*\\.)?extraheader)$";
/** Set where a git hook runs Assay. */
const ABOUT_A_REPOSITORY = /^GIT_(DIR|WORK_TREE|COMMON_DIR|INDEX_FILE|\w*OBJECT_DIRECTOR\w+|QUARANTINE_PATH)$/;

const packsIn = (gitDirectory: string): string[] =>
  globSync("objects/pack/*", { cwd: gitDirectory }).map((path) => join(gitDirectory, path));

const isPartial = ({ gitDirectory }: LocalRepository): boolean =>
  packsIn(gitDirectory).some((path) => path.endsWith(".promisor"));

/** Has a partial clone fetch what it lacks of a patch from `head` to the branch at `tip`. Throws where it cannot. */
export async function supplyPatch(local: LocalRepository, store: Repository, tip: string, head = tip): Promise<void> {
  if (!isPartial(local)) return;
  const base = await store.mergeBase(tip, head);
  const needed = [tip, base, ...(await linesOf(store, ["rev-list", `${base}..${head}`]))];
  const failure = await supplyCommits(local, store, needed, base);
  if (failure && (await missingFrom(store, needed)).length > 0) throw new InputError(failure);
}

/**
 * The same for the files of `commits`, and of those just before `oldest`, which tell a revert.
 * Gives the reason, and what to run, where it cannot.
 */
export async function supplyCommits(
  local: LocalRepository,
  store: Repository,
  commits: string[],
  oldest: string,
): Promise<string | undefined> {
  if (!isPartial(local)) return undefined;
  const recent = await linesOf(store, ["rev-list", "--first-parent", `-${RECENT_COMMITS + 1}`, oldest]);
  const settings = await settingsOf(local);
  const promisor = [...settings].find(([key, value]) => key.endsWith(".promisor") && value !== "false")?.[0];
  const remote =
    promisor?.slice("remote.".length, -".promisor".length) ?? settings.get("extensions.partialclone") ?? "origin";
  try {
    for (let round = 0; round < ROUNDS; round++) {
      const missing = await missingFrom(store, [...commits, ...recent]);
      if (missing.length === 0) break;
      await fetchObjects(local, store, { remote, settings }, missing);
    }
    return undefined;
  } catch (error) {
    const cure = `Run \`git fetch --refetch --no-filter ${remote}\` in ${local.path}, then try again`;
    return `This is a partial clone, and the files that it lacks could not be fetched. ${cure}. Git said: ${messageOf(error)}`;
  }
}

async function linesOf(store: Repository, args: string[], input?: string): Promise<string[]> {
  return (await store.git(args, { input })).toString().split("\n").filter(Boolean);
}

async function missingFrom(store: Repository, commits: string[]): Promise<string[]> {
  const asked = ["rev-list", "--objects", "--quiet", "--missing=print", "--no-walk", "--stdin"];
  return (await linesOf(store, asked, `${commits.join("\n")}\n`)).flatMap((line) => /^\?(\w+)$/.exec(line)?.[1] ?? []);
}

async function settingsOf({ gitDirectory }: LocalRepository): Promise<Map<string, string>> {
  const asked = ["config", "--file", join(gitDirectory, "config"), "--includes", "-z", "--get-regexp", TAKEN];
  const entries = records(await git(asked, { mayFindNothing: true })).map((entry) => entry.split("\n", 2));
  // Of a remote's several addresses, git fetches from the first.
  return new Map(entries.reverse().map(([key = "", value = "true"]) => [key, value]));
}

/** One request, with the user's own logins, into a folder of ours. The clone then gains a pack, as when git fetches lazily. */
async function fetchObjects(
  local: LocalRepository,
  store: Repository,
  { remote, settings }: { remote: string; settings: Map<string, string> },
  ids: string[],
): Promise<void> {
  const standIn = mkdtempSync(join(store.directory, "fetch-"));
  layOut(standIn, local.objectFormat, true);
  const taken = [...settings].filter(([key]) => !key.startsWith("extensions."));
  const given = [...taken, [`remote.${remote}.promisor`, "true"], ["fetch.negotiationAlgorithm", "noop"]];
  const env = {
    ...Object.fromEntries(Object.entries(process.env).filter(([name]) => !ABOUT_A_REPOSITORY.test(name))),
    ...usersSettings(),
    ...Object.fromEntries(
      given.flatMap(([key, value], at) => [
        [`GIT_CONFIG_KEY_${at}`, key],
        [`GIT_CONFIG_VALUE_${at}`, value],
      ]),
    ),
    GIT_CONFIG_COUNT: String(given.length),
    GIT_ALLOW_PROTOCOL: "file:git:http:https:ssh",
    GIT_TERMINAL_PROMPT: "0",
  };
  const only = ["--no-tags", "--no-write-fetch-head", "--no-recurse-submodules", "--no-auto-gc", "--filter=blob:none"];
  const input = `${ids.join("\n")}\n`;
  await git(["--git-dir", standIn, "fetch", ...only, "--stdin", "--", remote], { cwd: local.path, env, input });
  for (const pack of packsIn(standIn).filter((path) => path.endsWith(".pack")))
    await git(["--git-dir", local.gitDirectory, "index-pack", "--stdin", "--promisor"], { input: readFileSync(pack) });
}
