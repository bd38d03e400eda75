import { realpathSync } from "node:fs";
import { dirname, join } from "node:path";
import type { Choice } from "../../runtimes/runtime.ts";
import type { Toolchain } from "../ecosystem.ts";
import { askProgram, findProgram, identityOf } from "../programs.ts";

/** Where a package manager that the repository asks for is installed, from $HOME. */
export const MANAGER_FOLDER = ".package-manager";

export async function ownNode(env: NodeJS.ProcessEnv): Promise<string | null> {
  const found = findProgram("node", env);
  return found && behindShim(realpathSync(found), env);
}

export async function nodeToolchain(env: NodeJS.ProcessEnv, choice?: Choice): Promise<Toolchain | null> {
  const node = choice?.program ?? (await ownNode(env));
  if (!node) return null;
  const prefix = dirname(dirname(node));
  return {
    identity: identityOf(node),
    mounts: [dirname(node), join(prefix, "lib"), join(prefix, "include")].filter((path) => !path.startsWith("/usr/")),
    path: ({ home }) => [join(home, MANAGER_FOLDER, "node_modules", ".bin"), dirname(node)],
    env: ({ tmp }) => ({
      npm_config_cache: join(tmp, "npm-cache"),
      npm_config_update_notifier: "false",
      npm_config_audit: "false",
      npm_config_fund: "false",
      // From version 11, pnpm would install again before each script, with no registry in reach.
      pnpm_config_verify_deps_before_run: "false",
      // Native addons build against the local headers, since nodejs.org is no registry.
      npm_config_nodedir: prefix,
    }),
  };
}

/** Version managers put a shim on PATH, which needs the operator's home to find the real program. */
async function behindShim(program: string, env: NodeJS.ProcessEnv): Promise<string> {
  if (program.endsWith("/bin/node")) return program;
  return askProgram(program, ["-p", "process.execPath"], env);
}
