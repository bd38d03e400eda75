import { existsSync, realpathSync } from "node:fs";
import { basename, delimiter, dirname, join } from "node:path";
import type { Service } from "../../gate/schema/policy.ts";
import { findProgram, identityOf } from "../ecosystems/programs.ts";

/** A service that a project's tests get. */
export interface WantedService extends Service {
  /** One more name for it, such as its key in a workflow. */
  host?: string | undefined;
  /** Nobody asked for it in the policy, so the tests are tried without it if its server is missing. */
  detected?: boolean;
  /** Detected variables that lead to it. Without them, tests may skip it or use a stand-in such as SQLite. */
  variables?: string[];
}

/** All that Assay knows of one kind of server. Its scripts run in a folder of the service's own, with its programs on PATH. */
export interface Server {
  title: string;
  port: number;
  hosts: string[];
  /** Each program under all of its names. The server is the first. */
  programs: [string[], ...string[][]];
  /** Where systems keep it off PATH, best first. */
  usualFolders(): string[];
  /** What its programs read, beside their own folder, when they are installed under `prefix`. */
  needs(prefix: string): string[];
  debianPackage: string;
  /** What to fetch from conda-forge: the newest release up to a major version that this was tried with. */
  conda: { name: string; program: string; oldest: number; newest: number };
  refusesRoot: boolean;
  /** A script that makes the folder `data`, once. Each service starts from a copy. */
  template?(launcher: string): string;
  plan(service: Service & { port: number }, setting: Setting): Plan;
}

export interface Setting {
  isolated: boolean;
  /** Goes before each of the server's own commands. */
  launcher: string;
}

export interface Plan {
  files: Record<string, string>;
  /** A script that ends by becoming the server. Its output goes to the file `log`. */
  start: string;
  /** It must tell from the server's own files, since another server could answer on the port. */
  isReady: string;
  stopSignal: "QUIT" | "KILL";
  /** Defaults for the clients. */
  env: Record<string, string>;
}

export interface Installation {
  identity: string;
  /** The real path of each program, by each of its names. */
  programs: Map<string, string>;
  mounts: string[];
}

/** The server that `name` asks for, or else its stand-in. */
export function findServer(server: Server, name: string, env: NodeJS.ProcessEnv): Installation | null {
  const PATH = [env.PATH, ...server.usualFolders()].join(delimiter);
  const names = server.programs[0].toSorted((a, b) => Number(b.startsWith(name)) - Number(a.startsWith(name)));
  const found = names.map((each) => findProgram(each, { PATH })).find(Boolean);
  return found ? installationOf(server, found) : null;
}

export function installationOf(server: Server, program: string): Installation {
  const real = realpathSync(program);
  const folder = dirname(real);
  const programs = new Map<string, string>();
  for (const names of server.programs) {
    const isServer = names.includes(basename(program));
    const beside = names.map((name) => join(folder, name)).find((path) => existsSync(path));
    const path = isServer ? real : beside && realpathSync(beside);
    if (path) for (const name of names) programs.set(name, path);
  }
  // Mounting a part of /usr again would uncover what the sandbox hides there.
  const mounts = [...new Set(programs.values()), ...server.needs(dirname(folder))].filter(
    (path) => !path.startsWith("/usr/"),
  );
  return { identity: identityOf(real), programs, mounts };
}
