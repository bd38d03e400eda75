import { hash } from "node:crypto";
import { existsSync } from "node:fs";
import { mkdir, rename } from "node:fs/promises";
import { dirname, join } from "node:path";
import type { Trouble } from "../../gate/schema/evidence.ts";
import type { Service } from "../../gate/schema/policy.ts";
import { copyPath } from "../isolation/folders.ts";
import type { Jail } from "../isolation/jail.ts";
import { Workspace } from "../isolation/workspace.ts";
import { endOf, TroubleError } from "../trouble.ts";
import { postgres } from "./postgres.ts";
import { redis } from "./redis.ts";
import { findServer, type Installation, type Server } from "./server.ts";
import { Stage } from "./stage.ts";

export const SERVERS: Record<Service["name"], Server> = { postgres, redis, valkey: redis };

export const portOf = ({ name, port }: Service): number => port ?? SERVERS[name].port;

export const cureFor = ({ title, debianPackage }: Server): string =>
  `Install ${title} where Assay runs (\`apt install ${debianPackage}\`), or install micromamba, with which Assay fetches it.`;

export const startTrouble = (title: string, output: string): Trouble => ({
  kind: "sandbox",
  error: `${title} did not start: ${endOf(output, 1500)}`,
  remedy: "Check the service's settings, and run `assay doctor` on the machine that runs Assay.",
});

export interface ServersSettings {
  env: NodeJS.ProcessEnv;
  /** Where templates are kept. No sandbox sees it. */
  folder: string;
  scratch: string;
  /** Gets a server that the machine lacks. Null where there is no way to. */
  fetch?(server: Server): Promise<Installation | null>;
}

/** The servers that this machine has or can get. */
export class Servers {
  readonly #settings: ServersSettings;
  readonly #making = new Map<string, Promise<void>>();

  constructor(settings: ServersSettings) {
    this.#settings = settings;
  }

  /** Its installation, or why there is none. */
  async find({ name }: Service): Promise<Installation | Trouble> {
    const server = SERVERS[name];
    let cause = "";
    try {
      const found = findServer(server, name, this.#settings.env) ?? (await this.#settings.fetch?.(server));
      if (found) return found;
    } catch (error) {
      if (!(error instanceof TroubleError)) throw error;
      cause = ` ${error.message}`;
    }
    const error = `The tests need ${server.title}, which is not installed.${cause}`;
    return { kind: "no-runner", error, remedy: cureFor(server) };
  }

  /** Differs whenever the servers do, so that a result from before one was installed is not used after. */
  async identityOf(services: Service[] = []): Promise<(string | null)[]> {
    const found = await Promise.all(services.map((service) => this.find(service)));
    return found.map((each) => ("identity" in each ? each.identity : null));
  }

  /** The folder that each service's `data` is copied from. Nothing of any repository takes part in making it. */
  async template(server: Server, installation: Installation, jail: Jail): Promise<string | null> {
    const script = server.template?.("");
    if (!script) return null;
    const key = hash("sha256", JSON.stringify([installation.identity, script, !!jail.settings.bubblewrap]));
    const folder = join(this.#settings.folder, key);
    if (existsSync(folder)) return folder;
    const making =
      this.#making.get(key) ?? this.#make(server, installation, jail, folder).finally(() => this.#making.delete(key));
    this.#making.set(key, making);
    await making;
    return folder;
  }

  async #make(server: Server, installation: Installation, jail: Jail, folder: string): Promise<void> {
    await using workspace = await Workspace.create(this.#settings.scratch);
    await using stage = await Stage.create(workspace.folder, [server], !!jail.settings.bubblewrap);
    await stage.install(installation);
    await mkdir(join(stage.folder, "template"));
    const script = `${stage.enter("template")} && { ${server.template?.(stage.launcher)}; }`;
    const time = { milliseconds: 120_000, trouble: startTrouble(server.title, "it hung.") };
    const { exitCode, output, trouble } = await jail.run(workspace, {
      script,
      directory: ".",
      toolchains: [],
      time,
      stage,
    });
    if (exitCode !== 0) throw new TroubleError(trouble ?? startTrouble(server.title, output));
    // The stage may be on another disk, and no one may find half a template.
    const copy = join(workspace.folder, "template");
    await copyPath(join(stage.folder, "template", "data"), copy);
    await mkdir(dirname(folder), { recursive: true });
    await rename(copy, folder).catch((error) => {
      // Another process got there first.
      if (!existsSync(folder)) throw error;
    });
  }
}
