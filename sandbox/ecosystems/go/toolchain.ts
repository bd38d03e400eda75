import { existsSync, realpathSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { parseEnv } from "node:util";
import type { Registries, Toolchain } from "../ecosystem.ts";
import { askProgram, findProgram, identityOf } from "../programs.ts";

const PUBLIC_PROXY = "https://proxy.golang.org";
const SHARED_SETTINGS = ["GOTOOLCHAIN", "GOSUMDB", "GONOSUMDB", "CGO_ENABLED"];

export async function goToolchain(env: NodeJS.ProcessEnv): Promise<Toolchain | null> {
  const found = findProgram("go", env);
  if (!found) return null;
  const [root, settings] = await Promise.all([rootOf(found, env), operatorSettings(env)]);
  const shared = Object.fromEntries(
    SHARED_SETTINGS.flatMap((name) => (settings[name] ? [[name, settings[name]]] : [])),
  );
  return {
    identity: `${identityOf(join(root, "bin", "go"))} ${JSON.stringify(shared)}`,
    mounts: root.startsWith("/usr/") ? [] : [root],
    path: ({ home }) => [join(root, "bin"), join(home, "go", "bin")],
    env: () => ({ ...shared, GOFLAGS: "-buildvcs=false -modcacherw" }),
  };
}

/** A version manager's shim has to be asked where Go is. */
async function rootOf(program: string, env: NodeJS.ProcessEnv): Promise<string> {
  const above = dirname(dirname(realpathSync(program)));
  if (existsSync(join(above, "pkg", "tool"))) return above;
  return realpathSync(await askProgram(program, ["env", "GOROOT"], env));
}

export async function goRegistries(env: NodeJS.ProcessEnv): Promise<Registries> {
  const { GOPROXY = "" } = await operatorSettings(env);
  const url = GOPROXY.split(/[,|]/).find((each) => /^https?:/.test(each)) ?? PUBLIC_PROXY;
  // The public proxy sends large downloads to a storage host that anyone can write to, so Assay fetches those itself.
  const first = url === PUBLIC_PROXY ? `${PUBLIC_PROXY}|` : "";
  return {
    hosts: ["proxy.golang.org", "sum.golang.org"],
    mirrors: [{ url, env: (localUrl) => ({ GOPROXY: first + localUrl }) }],
  };
}

/** What `go env -w` saved, under the operator's variables. */
async function operatorSettings(env: NodeJS.ProcessEnv): Promise<NodeJS.ProcessEnv> {
  const file = env.GOENV || join(env.XDG_CONFIG_HOME || join(env.HOME ?? "/", ".config"), "go", "env");
  return { ...parseEnv(await readFile(file, "utf8").catch(() => "")), ...env };
}
