import { existsSync, realpathSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { parseEnv } from "node:util";
import type { Choice } from "../../runtimes/runtime.ts";
import type { Registries, Toolchain } from "../ecosystem.ts";
import { askProgram, findProgram, identityOf } from "../programs.ts";

const PUBLIC_PROXY = "https://proxy.golang.org";
const SHARED_SETTINGS = ["GOTOOLCHAIN", "GOSUMDB", "GONOSUMDB", "CGO_ENABLED"];

export async function ownGo(env: NodeJS.ProcessEnv): Promise<string | null> {
  const found = findProgram("go", env);
  return found && join(await rootOf(found, env), "bin", "go");
}

export async function goToolchain(env: NodeJS.ProcessEnv, choice?: Choice): Promise<Toolchain | null> {
  const go = choice?.program ?? (await ownGo(env));
  if (!go) return null;
  const root = dirname(dirname(go));
  const settings = await operatorSettings(env);
  if (choice?.program || choice?.isFinal) settings.GOTOOLCHAIN = "local";
  // conda-forge's Go looks for a C compiler of its own, and has cgo off without.
  const compilers = choice?.program && existsSync("/usr/bin/gcc") && { CC: "gcc", CXX: "g++", CGO_ENABLED: "1" };
  const shared = Object.fromEntries(
    SHARED_SETTINGS.flatMap((name) => (settings[name] ? [[name, settings[name]]] : [])),
  );
  return {
    identity: `${identityOf(go)} ${JSON.stringify(shared)}`,
    mounts: root.startsWith("/usr/") ? [] : [root],
    path: ({ home }) => [join(root, "bin"), join(home, "go", "bin")],
    env: () => ({ ...compilers, ...shared, GOFLAGS: "-buildvcs=false -modcacherw" }),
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
  // It keeps what it fetches, so it is asked first, unless only the tunnel through the operator's proxy leads out.
  const order = (localUrl: string): string[] =>
    env.HTTPS_PROXY || env.https_proxy ? [PUBLIC_PROXY, localUrl] : [localUrl, PUBLIC_PROXY];
  return {
    hosts: ["proxy.golang.org", "sum.golang.org"],
    mirrors: [{ url, env: (localUrl) => ({ GOPROXY: url === PUBLIC_PROXY ? order(localUrl).join("|") : localUrl }) }],
  };
}

/** What `go env -w` saved, under the operator's variables. */
export async function operatorSettings(env: NodeJS.ProcessEnv): Promise<NodeJS.ProcessEnv> {
  const file = env.GOENV || join(env.XDG_CONFIG_HOME || join(env.HOME ?? "/", ".config"), "go", "env");
  return { ...parseEnv(await readFile(file, "utf8").catch(() => "")), ...env };
}
