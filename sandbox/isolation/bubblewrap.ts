import { existsSync, lstatSync, readlinkSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import type { LoginFile } from "../ecosystems/ecosystem.ts";
import { type Limits, MEGABYTE } from "../limits.ts";
import { INSIDE_FILES } from "../own-files.ts";
import { type Overlay, type Places, placesIn } from "./workspace.ts";

const ROOT = "/sandbox";
export const INSIDE: Places = { ...placesIn(ROOT), tmp: "/tmp" };
export const INSIDE_TOOLS = "/assay/tools";
export const INSIDE_HISTORY = "/assay/history";
export const INSIDE_SERVICES = "/assay/services";
export const RELAY_PORT = 3128;

const ISOLATION = [
  ["--unshare-all", "--unshare-user", "--die-with-parent", "--new-session"],
  ["--cap-drop", "ALL", "--uid", "1000", "--gid", "1000", "--hostname", "sandbox"],
  ["--proc", "/proc", "--dev", "/dev"],
].flat();

const SYSTEM_FOLDERS = ["/usr", "/bin", "/sbin", "/lib", "/lib32", "/lib64"];
/** The rest of /etc can hold secrets. */
const SYSTEM_SETTINGS = [
  ["alternatives", "ld.so.cache", "ld.so.conf", "ld.so.conf.d", "os-release", "protocols", "services", "mime.types"],
  ["ssl/certs", "ssl/cert.pem", "ssl/openssl.cnf", "ca-certificates", "pki/tls/certs", "pki/ca-trust", "fonts"],
].flatMap((names) => names.map((name) => `/etc/${name}`));
/** Where installers keep their logins, and where images keep applications. */
const PRIVATE_SYSTEM_FOLDERS = ["/usr/etc", "/usr/local/etc", "/usr/src"];
const THREADS_PER_PROCESS = 8;

export interface Confinement {
  places: Places;
  overlays: Overlay[];
  readOnly: string[];
  history?: string;
  /** Host folders to hide even if they lie in a system folder. */
  hidden: string[];
  loginFiles: LoginFile[];
  directory: string;
  proxySocket: string | null;
  forbidNamespaces: boolean;
  /** A folder to serve as /dev/shm, where bubblewrap cannot cap the size of one in memory. */
  sharedMemory?: string;
  /** The folder of the command's servers, which may hold its /etc/hosts. */
  services?: string;
  limits: Limits;
}

/** The arguments to `bwrap` that run `program` confined. */
export function bubblewrapArguments(confinement: Confinement, program: string[]): string[] {
  const { places, overlays, readOnly, hidden, directory, proxySocket, limits, sharedMemory, services } = confinement;
  const covered = outermost(
    [...PRIVATE_SYSTEM_FOLDERS, ...hidden].filter((path) => path.startsWith("/usr/") && existsSync(path)),
  );
  return [
    ...ISOLATION,
    ...(confinement.forbidNamespaces ? ["--disable-userns"] : []),
    ...(sharedMemory
      ? ["--bind", sharedMemory, "/dev/shm"]
      : ["--size", String(limits.ASSAY_SANDBOX_MEMORY_MB * (MEGABYTE / 4)), "--tmpfs", "/dev/shm"]),
    ...SYSTEM_FOLDERS.flatMap(systemFolder),
    ...confinement.loginFiles.flatMap(({ path, blank }) =>
      path.startsWith("/usr/") ? ["--ro-bind", blank, path] : [],
    ),
    ...covered.flatMap((path) => ["--tmpfs", path]),
    ...(["tree", "home", "out", "tmp"] as const).flatMap((name) => ["--bind", places[name], INSIDE[name]]),
    ...[...SYSTEM_SETTINGS, ...readOnly].flatMap((path) => ["--ro-bind-try", path, path]),
    ...["passwd", "group", "hosts"].flatMap((name) => ["--ro-bind", join(INSIDE_FILES, name), `/etc/${name}`]),
    ...["--ro-bind", INSIDE_FILES, INSIDE_TOOLS],
    ...(services ? ["--bind", services, INSIDE_SERVICES, "--ro-bind-try", join(services, "hosts"), "/etc/hosts"] : []),
    ...(confinement.history ? ["--ro-bind", confinement.history, INSIDE_HISTORY] : []),
    ...overlays.flatMap(({ lower, upper, work, at }) => [
      "--overlay-src",
      lower,
      "--overlay",
      upper,
      work,
      join(ROOT, at),
    ]),
    ...(proxySocket ? relayMounts(proxySocket) : []),
    ...[...covered, "/dev", "/"].flatMap((path) => ["--remount-ro", path]),
    ...["--chdir", join(INSIDE.tree, directory), "--"],
    ...kernelLimits(limits),
    ...(proxySocket ? RELAY : []),
    ...program,
  ];
}

function systemFolder(path: string): string[] {
  const stats = lstatSync(path, { throwIfNoEntry: false });
  if (!stats) return [];
  return stats.isSymbolicLink() ? ["--symlink", readlinkSync(path), path] : ["--ro-bind", path, path];
}

function outermost(folders: string[]): string[] {
  return [...new Set(folders)].filter((path) => !folders.some((other) => path.startsWith(`${other}/`)));
}

/** Backstops for what could outrun the watchdog, which is the one to name the limit. */
function kernelLimits(limits: Limits): string[] {
  return [
    "prlimit",
    "--core=0",
    `--data=${(2 * limits.ASSAY_SANDBOX_MEMORY_MB + 1024) * MEGABYTE}`,
    `--fsize=${2 * limits.ASSAY_SANDBOX_DISK_MB * MEGABYTE}`,
    `--nproc=${limits.ASSAY_SANDBOX_PROCESSES * THREADS_PER_PROCESS}`,
  ];
}

// The relay runs on Assay's own Node, from a folder that is not on PATH.
const RELAY_NODE = `/assay/relay/bin/${basename(process.execPath)}`;
const RELAY_SOCKET = "/assay/proxy.sock";
const RELAY = [RELAY_NODE, `${INSIDE_TOOLS}/relay.mjs`, RELAY_SOCKET, String(RELAY_PORT)];

function relayMounts(socket: string): string[] {
  return [
    ["--ro-bind", process.execPath, RELAY_NODE],
    ["--ro-bind-try", join(dirname(process.execPath), "..", "lib"), "/assay/relay/lib"],
    ["--ro-bind", socket, RELAY_SOCKET],
  ].flat();
}
