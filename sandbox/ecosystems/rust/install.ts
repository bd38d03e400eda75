import { readFileSync } from "node:fs";
import { basename, dirname, join } from "node:path/posix";
import { OWN_ROOT } from "../../own-files.ts";
import type { TreeView } from "../../tree-view.ts";
import type { Install } from "../ecosystem.ts";
import { workspaceOf } from "./workspace.ts";

const SETTINGS = /(^|\/)(Cargo\.(toml|lock)|rust-toolchain(\.toml)?|\.cargo\/config(\.toml)?)$/;

export const shellFunctions = (): string =>
  readFileSync(join(OWN_ROOT, "sandbox/ecosystems/rust/functions.sh"), "utf8");

export async function installFor(
  tree: TreeView,
  root: string,
  command = "cargo test --workspace",
): Promise<Install | null> {
  if (!tree.files.has(join(root, "Cargo.toml"))) return null;
  const directory = await workspaceOf(tree, root);
  const paths = [...tree.files.keys()];
  // Cargo never looks for changes in a vendored crate.
  const vendorFolders = new Set(paths.filter((path) => basename(path) === ".cargo-checksum.json").map(vendorFolderOf));
  const isVendored = (path: string): boolean => vendorFolders.values().some((folder) => path.startsWith(folder));
  const steps = [
    shellFunctions(),
    "use_mirror",
    "cargo fetch || exit",
    ...(vendorFolders.size > 0 ? ["cargo clean"] : []),
    // With no dependencies, there is nothing that a run would not compile again.
    "grep -q '^source = ' Cargo.lock || exit 0",
    `${command} --no-run || cargo build --workspace --tests --keep-going`,
    // `cargo check` and Clippy cannot use what a build compiled.
    "cargo check --workspace --all-targets --keep-going",
    "forget_local_packages",
  ];
  return {
    command: steps.join("\n"),
    directory,
    inputs: paths.filter((path) => SETTINGS.test(path) || isVendored(path)),
    keeps: (path) => path === join(directory, "target") || path === join(directory, "Cargo.lock"),
  };
}

const vendorFolderOf = (checksum: string): string => `${dirname(dirname(checksum))}/`;
