import { join } from "node:path";
import { findProgram } from "../ecosystems/programs.ts";
import { endOf } from "../trouble.ts";
import type { Order, Source } from "./runtime.ts";
import { formatVersion } from "./versions.ts";

/** Runs one of the operator's installers, with their settings and mirrors, and far from any repository. */
export async function runInstaller(name: string, args: string[], { env, signal }: Order, more = {}): Promise<string> {
  const program = findProgram(name, { ...env, ...more });
  if (!program) throw new Error(`${name} is not installed.`);
  const { execa } = await import("execa");
  const options = { env: { ...env, ...more }, extendEnv: false, cwd: "/", cancelSignal: signal };
  const ran = await execa(program, args, { ...options, stdin: "ignore", reject: false });
  if (!ran.failed) return ran.stdout;
  const said = endOf(ran.stderr || ran.stdout, 500).replace(/(?<=:\/\/)[^\s/]+@/g, "");
  throw new Error(ran.isCanceled ? "It took too long." : said || `${name} ended with exit code ${ran.exitCode}.`);
}

export const condaForge = (name: string): Source => ({
  name: "conda-forge",
  needs: "micromamba",
  async fetch(order) {
    const { span, folder, runtime } = order;
    const prefix = join(folder, "env");
    const spec = `${name}>=${formatVersion(span.from)},<${formatVersion(span.below)}a0`;
    const channel = ["--override-channels", "--channel", "conda-forge"];
    const args = ["create", "--yes", "--always-copy", "--prefix", prefix, ...channel, spec];
    await runInstaller("micromamba", args, order, { CONDA_REGISTER_ENVS: "false", MAMBA_REGISTER_ENVS: "false" });
    return join(prefix, runtime.program);
  },
});
