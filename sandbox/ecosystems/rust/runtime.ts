import { dirname, join } from "node:path";
import { at, readDocument } from "../../../gate/syntax/documents.ts";
import { inHome } from "../../runtimes/installations.ts";
import type { Ask, Order, Runtime } from "../../runtimes/runtime.ts";
import { condaForge, runInstaller } from "../../runtimes/sources.ts";
import { askOf, filesAbove, linesOf } from "../../runtimes/version-files.ts";
import { formatVersion, MINOR } from "../../runtimes/versions.ts";
import type { TreeView } from "../../tree-view.ts";
import { CHANNEL, ownRust, withRustup } from "./toolchain.ts";

const isUnstable = ({ text }: Ask): boolean => /^(nightly|beta)[\d-]*$/.test(text);

export const rustRuntime: Runtime = {
  name: "rust",
  label: "Rust",
  program: "bin/rustc",
  series: MINOR,
  // The first with `cargo build --keep-going`.
  oldest: "1.74",
  usual: "1.95",
  floating: CHANNEL,
  tools: ["rust"],
  versionFiles: [],
  asksIn,
  // To rustup a toolchain file outranks CI's choice, which is often the oldest that a library supports.
  fromCi: (ask) => ({ ...ask, strength: "preferred", isMinimum: true }),
  own: ownRust,
  installed: (env) => [join(env.RUSTUP_HOME || inHome(env, ".rustup"), "toolchains/{stable,1.}*/bin/rustc")],
  sources: [condaForge("rust"), { name: "rustup", fetch: installWithRustup }],
};

async function asksIn(tree: TreeView, root: string): Promise<Ask[]> {
  const pins = (await filesAbove(tree, root, ["rust-toolchain", "rust-toolchain.toml"])).flatMap(({ path, text }) => {
    const document = readDocument("toml", text);
    return askOf(path, document ? at(document, "toolchain", "channel") : linesOf(text)[0], "pin");
  });
  if (pins[0] && isUnstable(pins[0])) return pins.slice(0, 1);
  const minimums = (await filesAbove(tree, root, ["Cargo.toml"])).flatMap(({ path, text }) => {
    const manifest = readDocument("toml", text);
    const own = dirname(path) === root ? askOf(path, at(manifest, "package", "rust-version"), "required", true) : [];
    return [...own, ...askOf(path, at(manifest, "workspace", "package", "rust-version"), "required", true)];
  });
  return [...pins, ...minimums];
}

async function installWithRustup(order: Order): Promise<string> {
  const channel = formatVersion(order.span.from, MINOR);
  const settings = { PATH: withRustup(order.env).PATH, RUSTUP_HOME: order.folder };
  const parts = ["--profile", "minimal", "--component", "clippy", "--no-self-update"];
  await runInstaller("rustup", ["toolchain", "install", channel, ...parts], order, settings);
  return runInstaller("rustup", ["which", "--toolchain", channel, "rustc"], order, settings);
}
