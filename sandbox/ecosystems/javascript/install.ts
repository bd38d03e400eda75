import { basename, join } from "node:path/posix";
import type { TreeView } from "../../tree-view.ts";
import type { Install } from "../ecosystem.ts";
import type { PackageManager } from "./managers/manager.ts";
import { npm } from "./managers/npm.ts";
import { pnpm } from "./managers/pnpm.ts";
import { type Manifest, manifestAt } from "./manifest.ts";

const MANAGERS: PackageManager[] = [pnpm, npm];

const SETTINGS = new Set(["package.json", ".npmrc", ...MANAGERS.flatMap((each) => [...each.locks, ...each.settings])]);
const PATCH = /(^|\/)patches\/.*\.(patch|diff)$/;

function managerFor(tree: TreeView, root: string, manifest: Manifest): PackageManager {
  const declared = MANAGERS.find(({ name }) => manifest.packageManager.startsWith(`${name}@`));
  return declared ?? MANAGERS.find(({ locks }) => locks.some((lock) => tree.files.has(join(root, lock)))) ?? npm;
}

export async function installFor(tree: TreeView, root: string): Promise<Install | null> {
  const manifest = await manifestAt(tree, root);
  if (!manifest) return null;
  const manager = managerFor(tree, root, manifest);
  const { dependencies, devDependencies, optionalDependencies, peerDependencies, workspaces } = manifest;
  const wanted = Object.values({ ...peerDependencies, ...optionalDependencies, ...dependencies, ...devDependencies });
  if (manager === npm && wanted.length === 0 && !workspaces) return null;
  // A local package may be copied in, and a cached copy would hide the patch's change to it.
  const copiesSource = wanted.some((version) => String(version).startsWith("file:"));
  const inputs = [...tree.files.keys()].filter((path) => SETTINGS.has(basename(path)) || PATCH.test(path));
  return {
    command: await manager.installCommand(tree, root, manifest),
    directory: root,
    inputs: copiesSource ? "tree" : inputs,
    keeps: (path) => basename(path) === "node_modules",
  };
}
