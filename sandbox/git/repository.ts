import { randomUUID } from "node:crypto";
import { copyFileSync, existsSync, rmSync, writeFileSync } from "node:fs";
import { mkdir, rm } from "node:fs/promises";
import { join, resolve } from "node:path";
import { InputError } from "../../gate/schema/errors.ts";
import type { Mix } from "../../gate/schema/evidence.ts";
import type { Revision, Target } from "../../gate/schema/patch.ts";
import { newTemporaryFolder } from "../isolation/scratch.ts";
import { type GitOptions, git, records } from "./command.ts";
import { Diffs } from "./diffs.ts";
import type { FetchRequest } from "./fetch.ts";
import { RecentWork, revisionIn } from "./history.ts";
import { Listings } from "./listings.ts";
import { LocalRepository } from "./local.ts";
import { Objects } from "./objects.ts";
import { GITLINK_MODE, type TreeEntry } from "./raw-diff.ts";
import { createStore } from "./store.ts";

type IndexGit = (args: string[], options?: GitOptions) => Promise<Buffer>;

/** A repository's objects, in a bare store of ours: its own config, hooks and attributes never apply. */
export class Repository {
  /** Stable across tasks, so it can key a cache. */
  readonly name: string;
  readonly directory: string;
  readonly diffs: Diffs;
  readonly recentWork: RecentWork;
  readonly #temporary: boolean;
  readonly #objects: Objects;
  readonly #listings: Listings;
  readonly #mergeBases = new Map<string, string>();

  private constructor(name: string, directory: string, temporary: boolean) {
    this.name = name;
    this.directory = resolve(directory);
    this.#temporary = temporary;
    this.#objects = new Objects(this.directory);
    this.diffs = new Diffs(this.directory);
    this.recentWork = new RecentWork(this.#objects, this.diffs);
    this.#listings = new Listings(this.diffs);
  }

  /** Borrows a local repository's objects. What is written goes to a store that `close` removes. */
  static async overLocal(source: string | LocalRepository, name?: string): Promise<Repository> {
    const local = typeof source === "string" ? await LocalRepository.find(source) : source;
    const directory = newTemporaryFolder("store");
    createStore(directory, local.objectFormat);
    writeFileSync(join(directory, "objects/info/alternates"), `${join(local.gitDirectory, "objects")}\n`);
    const shallow = join(local.gitDirectory, "shallow");
    if (existsSync(shallow)) copyFileSync(shallow, join(directory, "shallow"));
    return new Repository(name ?? local.path, directory, true);
  }

  /** A lasting store, filled by `fetch`. */
  static async mirror(directory: string, name: string): Promise<Repository> {
    createStore(directory);
    return new Repository(name, directory, false);
  }

  git(args: string[], options?: GitOptions): Promise<Buffer> {
    return git(["--git-dir", this.directory, ...args], { cwd: this.directory, ...options });
  }

  async fetch(request: FetchRequest): Promise<void> {
    const { fetchInto } = await import("./fetch.ts");
    await fetchInto(this.directory, request);
  }

  /** Takes a commit id, or a ref that was fetched. */
  async resolve(revision: string): Promise<Revision> {
    const [found] = await this.#objects.find([`${revision}^{commit}`]);
    if (!found) throw new InputError(`unknown revision "${revision}" in ${this.name}`);
    return revisionIn(found);
  }

  /** The whole id of a tree, or of a commit's tree. */
  async treeOf(name: string): Promise<string> {
    const [found] = await this.#objects.read([`${name}^{tree}`]);
    return found?.id ?? "";
  }

  /** Takes commit ids. */
  async mergeBase(one: string, other: string): Promise<string> {
    const asked = ["merge-base", "--end-of-options", one, other];
    const commit = this.#mergeBases.get(`${one} ${other}`) ?? (await this.#line(asked, { mayFindNothing: true }));
    if (!commit) throw new InputError("the base and the head share no history (in a shallow clone, fetch more of it)");
    this.#mergeBases.set(`${one} ${other}`, commit);
    return commit;
  }

  /** How the branch `name`, whose tip is given, stands to a patch that starts from `base`. Takes commit ids. */
  async target(name: string, tip: string, base: string): Promise<Target> {
    const behind = tip === base ? 0 : Number(await this.#line(["rev-list", "--count", `${base}..${tip}`]));
    return { name, ...(await this.resolve(tip)), behind };
  }

  async listFiles(tree: string): Promise<TreeEntry[]> {
    return this.#listings.of(await this.treeOf(tree));
  }

  async readFile(tree: string, path: string): Promise<string | null> {
    return (await this.readFiles(tree, [path])).get(path) ?? null;
  }

  async readFiles(tree: string, paths: string[]): Promise<Map<string, string | null>> {
    const wanted = new Set(paths);
    const entries = (await this.listFiles(tree)).filter(
      (entry) => wanted.has(entry.path) && entry.mode !== GITLINK_MODE,
    );
    const blobs = await this.readBlobs(entries.map((entry) => entry.blob));
    const texts = new Map<string, string | null>(paths.map((path) => [path, null]));
    for (const { path, blob } of entries) texts.set(path, blobs.get(blob)?.toString() ?? null);
    return texts;
  }

  /** Past `mostBytes` in all, it throws `TooMuchOutput`. */
  async readBlobs(ids: string[], mostBytes?: number): Promise<Map<string, Buffer>> {
    const objects = await this.#objects.read([...new Set(ids)], mostBytes);
    return new Map(objects.map(({ id, bytes }) => [id, bytes]));
  }

  /** The paths in a tree whose text holds `text`. */
  async search(tree: string, text: string): Promise<string[]> {
    const output = await this.git(["grep", "-F", "-I", "-l", "-z", "-e", text, tree], { mayFindNothing: true });
    return records(output).map((name) => name.slice(tree.length + 1));
  }

  /** Writes a tree's exact bytes, with no `.git`. */
  async checkout(tree: string, directory: string): Promise<void> {
    await mkdir(directory, { recursive: true });
    await this.#withIndex(tree, (run) =>
      run(["--work-tree", resolve(directory), "checkout-index", "--all", "--force"]),
    );
  }

  async mixTree(baseTree: string, headTree: string, mix: Mix): Promise<string> {
    const [start, other] = mix.start === "base" ? [baseTree, headTree] : [headTree, baseTree];
    const take = new Set(mix.take);
    const removed = (await this.listFiles(start)).filter((entry) => take.has(entry.path));
    const taken = (await this.listFiles(other)).filter((entry) => take.has(entry.path));
    for (const [path, input] of Object.entries(mix.write)) {
      taken.push({ path, mode: "100644", blob: await this.#line(["hash-object", "-w", "--stdin"], { input }) });
    }
    const entries = [...removed.map((entry) => ({ ...entry, mode: "0" })), ...taken];
    const input = entries.map(({ mode, blob, path }) => `${mode} ${blob}\t${path}\0`).join("");
    return this.#editTree(start, (run) => run(["update-index", "-z", "--index-info"], { input }));
  }

  /** The tree of a folder that began as `startTree`. A repository nested in it is never entered. */
  async captureTree(directory: string, startTree: string): Promise<string> {
    const tracked = (await this.listFiles(startTree)).filter((entry) => entry.mode !== GITLINK_MODE);
    const inFolder = ["-C", resolve(directory), "--work-tree", "."];
    return this.#editTree(startTree, async (run) => {
      const others = records(await run([...inFolder, "ls-files", "-z", "--others", "--exclude-standard"]));
      const paths = [...tracked.map((entry) => entry.path), ...others.filter((path) => !path.endsWith("/"))];
      const input = paths.map((path) => `${path}\0`).join("");
      await run([...inFolder, "update-index", "--add", "--remove", "--replace", "-z", "--stdin"], { input });
    });
  }

  /** With the same arguments it gives the same commit. */
  commitTree(tree: string, parents: string | string[], message: string, at = "2000-01-01T00:00:00Z"): Promise<string> {
    const identity = Object.entries({ NAME: "Assay", EMAIL: "assay@example.invalid", DATE: at });
    const env = ["AUTHOR", "COMMITTER"].flatMap((who) =>
      identity.map(([what, value]) => [`GIT_${who}_${what}`, value]),
    );
    return this.#line(["commit-tree", tree, ...[parents].flat().flatMap((parent) => ["-p", parent])], {
      input: message,
      env: Object.fromEntries(env),
    });
  }

  patch(baseTree: string, tree: string): Promise<Buffer> {
    return this.git(["diff-tree", "-p", "--binary", "--full-index", "--no-renames", baseTree, tree]);
  }

  applyPatch(baseTree: string, patch: Buffer): Promise<string> {
    const apply = ["apply", "--cached", "--allow-empty", "--whitespace=nowarn"];
    return this.#editTree(baseTree, (run) => run(apply, { input: patch }));
  }

  /** The objects that `commit` adds to its parents. */
  pack(commit: string): Promise<Buffer> {
    return this.git(["pack-objects", "-q", "--revs", "--stdout"], { input: `${commit}^!\n` });
  }

  async close(): Promise<void> {
    this.#objects.close();
    this.diffs.close();
    if (this.#temporary) rmSync(this.directory, { recursive: true, force: true });
  }

  async #line(args: string[], options?: GitOptions): Promise<string> {
    return (await this.git(args, options)).toString().trim();
  }

  #editTree(tree: string, edit: (run: IndexGit) => Promise<unknown>): Promise<string> {
    return this.#withIndex(tree, async (run) => {
      await edit(run);
      return (await run(["write-tree"])).toString().trim();
    });
  }

  async #withIndex<Result>(tree: string, use: (run: IndexGit) => Promise<Result>): Promise<Result> {
    const index = join(this.directory, `index-${randomUUID()}`);
    const run: IndexGit = (args, options) => this.git(args, { ...options, env: { GIT_INDEX_FILE: index } });
    try {
      await run(["read-tree", tree]);
      return await use(run);
    } finally {
      await rm(index, { force: true });
    }
  }
}
