import { chmod, lstat, mkdir, mkdtemp, symlink } from "node:fs/promises";
import { join } from "node:path";
import { quote } from "../ecosystems/shell.ts";
import { INSIDE_SERVICES } from "../isolation/bubblewrap.ts";
import { removeFolder } from "../isolation/folders.ts";
import { newTemporaryFolder } from "../isolation/scratch.ts";
import { INSIDE_FILES } from "../own-files.ts";
import type { Installation, Server } from "./server.ts";

const AS_NOBODY = [process.execPath, "--no-warnings", join(INSIDE_FILES, "as-nobody.mjs")].map(quote).join(" ");
const READY = "ready";

/** One command's folder for its servers. It is new each time, so Assay never writes where a test has been. */
export class Stage {
  readonly folder: string;
  /** The folder as the command sees it. */
  readonly seen: string;
  readonly mounts: string[] = [];
  /** Goes before the commands of a server that refuses root. */
  readonly launcher: string;
  readonly #linked = new Set<string>();

  private constructor(folder: string, seen: string, launcher: string) {
    this.folder = folder;
    this.seen = seen;
    this.launcher = launcher;
  }

  static async create(parent: string, servers: Server[], isolated: boolean): Promise<Stage> {
    const leavesRoot = !isolated && process.getuid?.() === 0 && servers.some(({ refusesRoot }) => refusesRoot);
    // No other user may enter the data directory.
    const folder = leavesRoot ? newTemporaryFolder("services") : await mkdtemp(join(parent, "services-"));
    if (leavesRoot) await chmod(folder, 0o711);
    await mkdir(join(folder, "bin"));
    return new Stage(folder, isolated ? INSIDE_SERVICES : folder, leavesRoot ? AS_NOBODY : "");
  }

  /** Its folder holds only these links, so that nothing else beside a server gets onto the tests' PATH. */
  get path(): string {
    return join(this.seen, "bin");
  }

  async install({ programs, mounts }: Installation): Promise<void> {
    this.mounts.push(...mounts);
    for (const [name, path] of programs) {
      if (!this.#linked.has(name)) await symlink(path, join(this.folder, "bin", name));
      this.#linked.add(name);
    }
  }

  /** A script that enters a server's own folder. On a Mac, PostgreSQL does not start without LC_ALL. */
  enter(name: string): string {
    const handOver = this.launcher ? " && chown -R 65534:65534 ." : "";
    return `cd ${quote(join(this.seen, name))}${handOver} && export LC_ALL=C`;
  }

  get markReady(): string {
    return `: >${quote(join(this.seen, READY))}`;
  }

  wasReady(): Promise<boolean> {
    return lstat(join(this.folder, READY)).then(
      () => true,
      () => false,
    );
  }

  [Symbol.asyncDispose](): Promise<void> {
    return removeFolder(this.folder);
  }
}
