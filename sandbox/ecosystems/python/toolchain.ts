import { existsSync, readdirSync, realpathSync } from "node:fs";
import { dirname, join } from "node:path";
import { execa } from "execa";
import type { Toolchain } from "../ecosystem.ts";
import { findProgram, identityOf } from "../programs.ts";

/** Where the project's packages are installed, from $HOME. */
export const ENVIRONMENT = ".venv";

/** Where pyenv, asdf, mise and uv keep one folder for each version. */
const VERSIONS_FOLDER = /\/(\.?pyenv\/versions|installs\/python|uv\/python)$/;

export async function pythonToolchain(env: NodeJS.ProcessEnv): Promise<Toolchain | null> {
  const found = findProgram("python3", env);
  const usual = found && (await behindShim(realpathSync(found), env));
  if (!usual) return null;
  const interpreters = [usual, ...otherVersions(usual)];
  const uv = findProgram("uv", env);
  const realUv = uv && !uv.includes("/shims/") ? realpathSync(uv) : null;
  const folders = interpreters.flatMap((each) => ["bin", "lib", "include"].map((name) => join(prefixOf(each), name)));
  return {
    identity: interpreters.map(identityOf).join("\n"),
    mounts: [...folders, ...(realUv ? [realUv] : [])].filter((path) => !path.startsWith("/usr/")),
    path: ({ home }) => [
      join(home, ENVIRONMENT, "bin"),
      join(home, ".local", "bin"),
      ...[...interpreters, ...(realUv ? [realUv] : [])].map(dirname),
    ],
    env: ({ tmp }) => ({
      ASSAY_PYTHON: usual,
      ...(realUv && { ASSAY_UV: realUv }),
      PIP_CACHE_DIR: join(tmp, "pip-cache"),
      PIP_DISABLE_PIP_VERSION_CHECK: "1",
      UV_CACHE_DIR: join(tmp, "uv-cache"),
      UV_LINK_MODE: "copy",
      UV_PYTHON_DOWNLOADS: "never",
    }),
  };
}

const prefixOf = (interpreter: string): string => dirname(dirname(interpreter));

/** Version managers put a shim on PATH, which needs the operator's home to find the real program. */
async function behindShim(program: string, env: NodeJS.ProcessEnv): Promise<string | null> {
  if (/\/bin\/python3[\d.]*$/.test(program)) return program;
  const options = { env, extendEnv: false, cwd: "/", reject: false };
  const { failed, stdout } = await execa(program, ["-ISc", "import sys; print(sys.executable)"], options);
  return failed ? null : realpathSync(stdout);
}

/** For projects that the usual version does not suit. The oldest comes first, since it has the most wheels. */
function otherVersions(usual: string): string[] {
  const folder = dirname(prefixOf(usual));
  if (!VERSIONS_FOLDER.test(folder)) return [];
  const names = readdirSync(folder).sort((a, b) => a.localeCompare(b, "en", { numeric: true }));
  const programs = names.map((name) => join(folder, name, "bin", "python3")).filter(existsSync);
  return [...new Set(programs.map((program) => realpathSync(program)))].filter((program) => program !== usual);
}
