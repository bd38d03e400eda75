import { existsSync, readdirSync, realpathSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { prefixOf } from "../../runtimes/installations.ts";
import type { Choice } from "../../runtimes/runtime.ts";
import { TroubleError } from "../../trouble.ts";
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

export const CHANNEL = /^(stable|beta|nightly)[\d-]*$/;

export const withRustup = (env: NodeJS.ProcessEnv): NodeJS.ProcessEnv => ({
  ...env,
  PATH: `${env.PATH}:${join(cargoHome(env), "bin")}`,
});

/** Goes round rustup's proxies, which need the operator's home, where Cargo keeps its logins. */
export async function ownRust(env: NodeJS.ProcessEnv): Promise<string | null> {
  const rustc = findProgram("rustc", withRustup(env));
  return rustc && join(realpathSync(await askProgram(rustc, ["--print", "sysroot"], env)), "bin", "rustc");
}

export async function rustToolchain(env: NodeJS.ProcessEnv, choice: Choice = {}): Promise<Toolchain | null> {
  const own = await (choice.program ? ownRust(env).catch(() => null) : ownRust(env));
  const beside = own && dirname(prefixOf(own));
  const rustup = beside && basename(beside) === "toolchains" ? beside : null;
  const others = rustup
    ? readdirSync(rustup)
        .map((name) => join(rustup, name, "bin", "rustc"))
        .filter(existsSync)
    : [];
  const rustc = ofChannel(others, choice) ?? choice.program ?? own;
  const cargo = rustc && [join(dirname(rustc), "cargo"), findProgram("cargo", withRustup(env)) ?? ""].find(existsSync);
  if (!rustc || !cargo) return null;
  const programs = [dirname(rustc), dirname(realpathSync(cargo))];
  const libraries = ["lib", "libexec"].map((name) => join(prefixOf(rustc), name));
  const folders = [...(rustup ? [rustup] : []), ...(others.includes(rustc) ? [] : [...programs, ...libraries])];
  return {
    identity: [rustc, ...others].filter(existsSync).map(identityOf).join(),
    mounts: folders.filter((folder) => !folder.startsWith("/usr/")),
    path: ({ home }) => [...programs, join(home, ".cargo", "bin")],
    env: () => ({ ...SETTINGS, ...(rustup && { ASSAY_RUST_TOOLCHAINS: rustup }) }),
  };
}

/** The compiler of a pinned channel, if rustup has it. Any nightly stands in for a dated one. */
function ofChannel(compilers: string[], { pin = "", program, isFinal }: Choice): string | undefined {
  const channel = CHANNEL.exec(pin)?.[1];
  if (!channel || (channel === "stable" && program)) return undefined;
  const named = (name: string) => compilers.find((each) => basename(prefixOf(each)).startsWith(`${name}-`));
  const found = named(pin) ?? named(channel);
  if (found || !isFinal || channel === "stable") return found;
  const remedy = `Run \`rustup toolchain install ${pin}\` on the machine that runs Assay.`;
  throw new TroubleError({ kind: "no-runner", error: `Rust ${pin} is asked for, and is not installed.`, remedy });
}

export const cargoHome = (env: NodeJS.ProcessEnv): string => env.CARGO_HOME || join(env.HOME ?? "/", ".cargo");
