import { delimiter, join } from "node:path";
import type { LoginFile, Registries, Toolchain } from "../ecosystems/ecosystem.ts";
import type { Limits } from "../limits.ts";
import { certificateSettings } from "../network/certificates.ts";
import type { Downloads } from "../network/downloads.ts";
import { INSIDE_FILES } from "../own-files.ts";
import { runWithServices } from "../services/run.ts";
import type { WantedService } from "../services/server.ts";
import type { Servers } from "../services/servers.ts";
import type { Stage } from "../services/stage.ts";
import { bubblewrapArguments, INSIDE, INSIDE_TOOLS, RELAY_PORT } from "./bubblewrap.ts";
import { type Preparation, prepared, troubleBefore } from "./preparation.ts";
import { type Channel, type Finished, runCapped, type TimeLimit } from "./process.ts";
import type { Places, Workspace } from "./workspace.ts";

const SYSTEM_PATH = ["/usr/local/bin", "/usr/bin", "/bin", "/usr/sbin", "/sbin"];

/** What this machine's bubblewrap can do. */
export interface Bubblewrap {
  program: string;
  hasOverlays: boolean;
  hasSizes: boolean;
  forbidNamespaces: boolean;
}

export interface JailSettings {
  /** Null runs commands unconfined, with the same environment and caps. */
  bubblewrap: Bubblewrap | null;
  limits: Limits;
  hidden: string[];
  loginFiles: LoginFile[];
  downloads?: Downloads;
  /** The operator's. A command sees none of it but the certificates. */
  env: NodeJS.ProcessEnv;
  servers?: Servers;
}

/** What a project's tests need around them. */
export interface Surroundings extends Preparation {
  /** Each starts empty, and ends with the command. */
  services?: WantedService[];
}

export interface Command extends Surroundings {
  script: string;
  /** From the repository's root. */
  directory: string;
  toolchains: Toolchain[];
  /** What it may reach. Without this it has only its own loopback. */
  registries?: Registries[];
  time: TimeLimit;
  channel?: Channel;
  signal?: AbortSignal;
  /** Where its servers are, and the script that starts and stops them. Both follow from `services`. */
  stage?: Stage;
  around?(script: string): string;
}

export interface Ran extends Finished {
  refusedHosts: string[];
}

/** Runs untrusted shell commands in a workspace. */
export class Jail {
  readonly settings: JailSettings;

  constructor(settings: JailSettings) {
    this.settings = settings;
  }

  /** Where commands find the files of sandbox/inside/. */
  get tools(): string {
    return this.settings.bubblewrap ? INSIDE_TOOLS : INSIDE_FILES;
  }

  /** A workspace's folders as its commands see them. */
  placesOf(workspace: Workspace): Places {
    return this.settings.bubblewrap ? INSIDE : workspace.places;
  }

  async run(workspace: Workspace, command: Command): Promise<Ran> {
    const { bubblewrap, limits, hidden, loginFiles, servers } = this.settings;
    if (command.services?.length) {
      if (!servers) throw new Error("This sandbox was made without servers.");
      return runWithServices(this, servers, workspace, command);
    }
    const { stage, around = (script) => script } = command;
    await using proxy = command.registries ? await this.#startProxy(command.registries) : null;
    const certificates = proxy ? certificateSettings(this.settings.env) : {};
    const env = { ...this.#environment(workspace, command), ...certificates, ...proxy?.env };
    const launch = {
      env,
      limits,
      folder: workspace.folder,
      time: command.time,
      channel: command.channel,
      signal: command.signal,
    };
    const shell = ["-c", around(prepared(command, env, workspace))];
    await using memory = bubblewrap && !bubblewrap.hasSizes ? await workspace.passingFolder() : null;
    const confinement = async ({ forbidNamespaces }: Bubblewrap) => ({
      places: workspace.places,
      overlays: await workspace.mountableOverlays(),
      readOnly: [
        ...command.toolchains.flatMap(({ mounts }) => mounts),
        ...new Set([...Object.values(certificates), ...(stage?.mounts ?? [])]),
      ],
      services: stage?.folder,
      sharedMemory: memory?.folder,
      history: workspace.history,
      directory: command.directory,
      proxySocket: proxy?.socket ?? null,
      hidden,
      loginFiles,
      forbidNamespaces,
      limits,
    });
    const start = bubblewrap
      ? {
          program: bubblewrap.program,
          args: bubblewrapArguments(await confinement(bubblewrap), ["sh", ...shell]),
          cwd: "/",
        }
      : { program: "/bin/sh", args: shell, isUnconfined: true, cwd: join(workspace.places.tree, command.directory) };
    const finished = await runCapped({ ...launch, ...start });
    const trouble = finished.trouble ?? troubleBefore(command, finished);
    return { ...finished, trouble, refusedHosts: [...(proxy?.refusedHosts ?? [])] };
  }

  async #startProxy(registries: Registries[]) {
    const { startProxy } = await import("../network/proxy.ts");
    return startProxy(
      registries,
      this.settings.env,
      this.settings.bubblewrap ? RELAY_PORT : null,
      this.settings.downloads,
    );
  }

  #environment(workspace: Workspace, { toolchains, stage }: Command): Record<string, string> {
    const places = this.placesOf(workspace);
    // The project's own programs come first. One language's folder may be /usr/bin, which must not hide another's version.
    const rankOf = (folder: string) =>
      folder.startsWith(`${places.home}/`) ? 0 : SYSTEM_PATH.includes(folder) ? 2 : 1;
    const path = [...(stage ? [stage.path] : []), ...toolchains.flatMap((toolchain) => toolchain.path(places))].sort(
      (a, b) => rankOf(a) - rankOf(b),
    );
    return {
      PATH: [...new Set([...path, ...SYSTEM_PATH])].join(delimiter),
      HOME: places.home,
      TMPDIR: places.tmp,
      USER: "sandbox",
      LANG: "C.UTF-8",
      TZ: "UTC",
      CI: "true",
      ASSAY_TREE: places.tree,
      ASSAY_OUT: places.out,
      ASSAY_TOOLS: this.tools,
      ...Object.fromEntries(toolchains.flatMap((toolchain) => Object.entries(toolchain.env(places)))),
    };
  }
}
