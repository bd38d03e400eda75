import { existsSync, readdirSync, readFileSync, realpathSync } from "node:fs";
import { dirname, join } from "node:path";
import type { Choice } from "../../runtimes/runtime.ts";
import type { Toolchain } from "../ecosystem.ts";
import { askProgram, findProgram, identityOf } from "../programs.ts";

/** Where the project's packages are installed, from $HOME. */
export const ENVIRONMENT = ".venv";

/** A `tests.setup` may have made its own environment in the project. */
export const OWN_ENVIRONMENT = `[ -d "$HOME/${ENVIRONMENT}" ] || PATH="$PWD/.venv/bin:$PWD/venv/bin:$PATH"`;

/** Where pyenv, asdf, mise and uv keep one folder for each version. */
const VERSIONS_FOLDER = /\/(\.?pyenv\/versions|installs\/python|uv\/python)$/;

export async function ownPython(env: NodeJS.ProcessEnv): Promise<string | null> {
  const found = findProgram("python3", env);
  return found && behindShim(realpathSync(found), env);
}

export async function pythonToolchain(env: NodeJS.ProcessEnv, choice?: Choice): Promise<Toolchain | null> {
  const usual = choice?.program ?? (await ownPython(env));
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
async function behindShim(program: string, env: NodeJS.ProcessEnv): Promise<string> {
  if (/\/bin\/python3[\d.]*$/.test(program)) return program;
  const ask = () => askProgram(program, ["-ISc", "import sys; print(sys.executable)"], env);
  return realpathSync(chosenByPyenv(program, env) ?? (await ask()));
}

/** pyenv's shim starts a dozen shells to read one file. Null where its choice is not that plain. */
function chosenByPyenv(shim: string, env: NodeJS.ProcessEnv): string | null {
  const root = shim.match(/^(.*\/\.?pyenv)\/shims\/python3$/)?.[1];
  if (!root || env.PYENV_DIR || existsSync("/.python-version")) return null;
  const usual = join(root, "version");
  const version = env.PYENV_VERSION || (existsSync(usual) ? readFileSync(usual, "utf8").trim() : "system");
  const program = join(root, "versions", version, "bin", "python3");
  return existsSync(program) ? program : null;
}

/** For a `tests.setup` that makes an environment of its own choice. */
function otherVersions(usual: string): string[] {
  const folder = dirname(prefixOf(usual));
  if (!VERSIONS_FOLDER.test(folder)) return [];
  const names = readdirSync(folder).sort((a, b) => a.localeCompare(b, "en", { numeric: true }));
  const programs = names.map((name) => join(folder, name, "bin", "python3")).filter(existsSync);
  return [...new Set(programs.map((program) => realpathSync(program)))].filter((program) => program !== usual);
}
