import { basename, join } from "node:path/posix";
import type { TreeView } from "../../tree-view.ts";
import type { Install } from "../ecosystem.ts";
import type { PackageManager } from "./managers/manager.ts";
import { npm } from "./managers/npm.ts";
import { pnpm } from "./managers/pnpm.ts";
import { yarn } from "./managers/yarn.ts";
import { type Manifest, manifestAt, wantedBy } from "./manifest.ts";
import { membersOf, workspaceAbove } from "./workspaces/members.ts";

const MANAGERS: PackageManager[] = [pnpm, yarn, npm];

const SETTINGS = new Set(["package.json", ".npmrc", ...MANAGERS.flatMap((each) => [...each.locks, ...each.settings])]);
const PATCH = /(^|\/)patches\/.*\.(patch|diff)$/;

/** Git hooks are of no use here, and browsers and the like come from hosts that are no registry. */
const PREPARATION = [
  "export HUSKY=0 CYPRESS_INSTALL_BINARY=0 PUPPETEER_SKIP_DOWNLOAD=1 PUPPETEER_SKIP_CHROMIUM_DOWNLOAD=1",
  "export PLAYWRIGHT_SKIP_BROWSER_DOWNLOAD=1 ELECTRON_SKIP_BINARY_DOWNLOAD=1 CHROMEDRIVER_SKIP_DOWNLOAD=true",
];

function managerFor(tree: TreeView, root: string, manifest: Manifest): PackageManager {
  const declared = MANAGERS.find(({ name }) => manifest.packageManager.startsWith(`${name}@`));
  return declared ?? MANAGERS.find(({ locks }) => locks.some((lock) => tree.files.has(join(root, lock)))) ?? npm;
}

export async function installFor(tree: TreeView, folder: string): Promise<Install | null> {
  const root = (await workspaceAbove(tree, folder)) ?? folder;
  const manifest = await manifestAt(tree, root);
  if (!manifest) return null;
  const manager = managerFor(tree, root, manifest);
  const members = await membersOf(tree, root);
  const wanted = [manifest, ...members.map((member) => member.manifest)].flatMap((each) =>
    Object.values(wantedBy(each)),
  );
  if (manager === npm && wanted.length === 0 && members.length === 0) return null;
  // A local package may be copied in, and a cached copy would hide the patch's change to it.
  const copiesSource = wanted.some((version) => String(version).startsWith("file:"));
  const inputs = [...tree.files.keys()].filter((path) => SETTINGS.has(basename(path)) || PATCH.test(path));
  return {
    command: [...PREPARATION, await manager.installCommand(tree, root, manifest)].join("\n"),
    directory: root,
    inputs: copiesSource ? "tree" : inputs,
    keeps: (path) => basename(path) === "node_modules",
  };
}
