import { join } from "node:path/posix";
import { type PackageManager, pinnedVersion, provide } from "./manager.ts";

const VERSION_BY_LOCK_FORMAT: Record<string, string> = { "5": "7", "6": "8" };
const USUAL_VERSION = "10";
/** These cannot download on Node 20 or later. The last release of each major version can. */
const BROKEN = /^([67])\..*|^(8)\.[0-3]\..*/;

export const pnpm: PackageManager = {
  name: "pnpm",
  locks: ["pnpm-lock.yaml"],
  settings: ["pnpm-workspace.yaml", ".pnpmfile.cjs"],
  async installCommand(tree, root, manifest) {
    const lock = (await tree.read(join(root, "pnpm-lock.yaml"))) ?? "";
    const format = /^lockfileVersion: ['"]?(\d+)/m.exec(lock)?.[1] ?? "";
    const pinned = pinnedVersion("pnpm", manifest)?.replace(BROKEN, "$1$2");
    const version = pinned ?? VERSION_BY_LOCK_FORMAT[format] ?? USUAL_VERSION;
    const flags = '--no-frozen-lockfile --config.confirmModulesPurge=false --store-dir "$TMPDIR/pnpm-store"';
    return `${provide("pnpm", version)} && pnpm install ${flags}`;
  },
};
