import { existsSync, readdirSync, realpathSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import type { Toolchain } from "../ecosystem.ts";
import { askProgram, findProgram, identityOf } from "../programs.ts";

const SETTINGS = {
  CARGO_TERM_COLOR: "never",
  CARGO_TERM_QUIET: "false",
  CARGO_TERM_VERBOSE: "false",
  // Nobody will attach a debugger, and linking is much quicker without.
  CARGO_PROFILE_DEV_DEBUG: "0",
  CARGO_RESOLVER_INCOMPATIBLE_RUST_VERSIONS: "fallback",
};

/** Goes round rustup's proxies, which need the operator's home, where Cargo keeps its logins. */
export async function rustToolchain(env: NodeJS.ProcessEnv): Promise<Toolchain | null> {
  const withRustup = { ...env, PATH: `${env.PATH}:${join(cargoHome(env), "bin")}` };
  const [rustc, cargo] = [findProgram("rustc", withRustup), findProgram("cargo", withRustup)];
  const sysroot = rustc && realpathSync(await askProgram(rustc, ["--print", "sysroot"], env));
  if (!sysroot || !cargo) return null;
  const rustup = basename(dirname(sysroot)) === "toolchains" ? dirname(sysroot) : null;
  const others = rustup ? readdirSync(rustup).map((name) => join(rustup, name)) : [];
  const compilers = [sysroot, ...others].map((folder) => join(folder, "bin", "rustc")).filter(existsSync);
  const programs = [join(sysroot, "bin"), ...(rustup ? [] : [dirname(realpathSync(cargo))])];
  const folders = rustup ? [rustup] : [...programs, join(sysroot, "lib"), join(sysroot, "libexec")];
  return {
    identity: compilers.map(identityOf).join(),
    mounts: folders.filter((folder) => !folder.startsWith("/usr/")),
    path: ({ home }) => [...programs, join(home, ".cargo", "bin")],
    env: () => ({ ...SETTINGS, ...(rustup && { ASSAY_RUST_TOOLCHAINS: rustup }) }),
  };
}

export const cargoHome = (env: NodeJS.ProcessEnv): string => env.CARGO_HOME || join(env.HOME ?? "/", ".cargo");
