import { realpathSync } from "node:fs";
import { basename, dirname, resolve } from "node:path";
import { InputError, messageOf } from "../../gate/schema/errors.ts";
import { type GitOptions, git } from "./command.ts";

const USUAL_DEFAULTS = ["refs/remotes/origin/HEAD", "refs/heads/main", "refs/heads/master"].concat([
  "refs/remotes/origin/main",
  "refs/remotes/origin/master",
  "refs/heads/trunk",
  "refs/heads/develop",
]);

/** What lets git find the user's and the machine's settings, which no other command of ours reads. */
export function usersSettings(): NodeJS.ProcessEnv {
  const { HOME, XDG_CONFIG_HOME, GIT_CONFIG_GLOBAL, GIT_CONFIG_SYSTEM, GIT_CONFIG_NOSYSTEM } = process.env;
  return { HOME, XDG_CONFIG_HOME, GIT_CONFIG_GLOBAL, GIT_CONFIG_SYSTEM, GIT_CONFIG_NOSYSTEM };
}

/** A user's own repository. Only its refs are read here; its objects are read through a `Repository`. */
export class LocalRepository {
  /** Shared by all its work trees. */
  readonly gitDirectory: string;
  readonly objectFormat: string;
  /** This work tree's part of it. */
  readonly ownGitDirectory: string;
  /** The root of the work tree that it was found from; null for a bare repository. */
  readonly workTree: string | null;

  private constructor(own: string, common: string, objectFormat: string, workTree: string | null) {
    this.workTree = workTree;
    this.ownGitDirectory = own;
    this.gitDirectory = common;
    this.objectFormat = objectFormat;
  }

  static async find(path: string): Promise<LocalRepository> {
    const asked = ["--path-format=absolute", "--git-dir", "--git-common-dir", "--show-object-format"];
    asked.push("--is-inside-work-tree", "--show-cdup");
    // With the user's own settings, so that their `safe.directory` holds.
    const env = usersSettings();
    const found = await git(["-C", path, "rev-parse", ...asked], { env }).catch((error: unknown) => {
      const cause = messageOf(error).replace(/^fatal: (not a git repository.*)?/, "");
      throw new InputError(`${resolve(path)} is not a git repository${cause && `: ${cause}`}`);
    });
    const [own = "", common = "", objectFormat = "", isInside, wayUp = ""] = found.toString().split("\n");
    const workTree = isInside === "true" ? resolve(realpathSync(path), wayUp) : null;
    return new LocalRepository(own, common, objectFormat, workTree);
  }

  /** Its folder, which names it in the trail and the caches. */
  get path(): string {
    return basename(this.gitDirectory) === ".git" ? dirname(this.gitDirectory) : this.gitDirectory;
  }

  async commitOf(revision: string): Promise<string> {
    const asked = ["rev-parse", "--quiet", "--verify", "--end-of-options", `${revision}^{commit}`];
    const commit = await this.#git(asked, { mayFindNothing: true }).catch(() => "");
    if (!/^\w+$/.test(commit)) throw new InputError(`unknown revision "${revision}" in ${this.path}`);
    return commit;
  }

  /** Both commits, and the branch that the head names if it names one. */
  async endsOf(base: string, head: string): Promise<{ base: string; head: string; branch: string | null }> {
    const asked = ["rev-parse", `${base}^{commit}`, `${head}^{commit}`, "--symbolic-full-name", head, "--"];
    const isOption = base.startsWith("-") || head.startsWith("-");
    const output = isOption ? "" : await this.#git(asked).catch(() => "");
    const [, baseCommit, headCommit, ref = ""] = /^(\w+)\n(\w+)\n(?:(refs\/.*|HEAD)\n)?--$/.exec(output) ?? [];
    // Asked about one at a time, git tells which of them it does not know.
    return {
      base: baseCommit ?? (await this.commitOf(base)),
      head: headCommit ?? (await this.commitOf(head)),
      branch: /^refs\/(?:heads|remotes\/[^/]+)\/(.+)$/.exec(ref)?.[1] ?? null,
    };
  }

  async defaultBranch(): Promise<string> {
    const refs = (await this.#git(["for-each-ref", "--format=%(refname)", "refs/heads", "refs/remotes/origin"])).split(
      "\n",
    );
    const branches = refs.filter((ref) => ref.startsWith("refs/heads/"));
    const found = USUAL_DEFAULTS.find((ref) => refs.includes(ref)) ?? (branches.length === 1 ? branches[0] : undefined);
    if (!found) throw new InputError(`cannot tell the default branch of ${this.path}: name it with --base`);
    return found;
  }

  /** Adds a pack's objects and a new branch. The work tree, the index and every other ref stay as they are. */
  async addBranch(name: string, commit: string, pack: Buffer): Promise<void> {
    if ((await this.commitOf(`refs/heads/${name}`).catch(() => null)) === commit) return;
    await this.#git(["unpack-objects", "-q"], { input: pack });
    await this.#git(["update-ref", `refs/heads/${name}`, commit, ""]);
  }

  async #git(args: string[], options?: GitOptions): Promise<string> {
    return (await git(["--git-dir", this.ownGitDirectory, ...args], options)).toString().trim();
  }
}
