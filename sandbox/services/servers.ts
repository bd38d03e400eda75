import { hash } from "node:crypto";
import { existsSync } from "node:fs";
import { mkdir, rename } from "node:fs/promises";
import { dirname, join } from "node:path";
import { messageOf } from "../../gate/schema/errors.ts";
import type { Trouble } from "../../gate/schema/evidence.ts";
import type { Service } from "../../gate/schema/policy.ts";
import { copyPath } from "../isolation/folders.ts";
import type { Jail } from "../isolation/jail.ts";
import { Workspace } from "../isolation/workspace.ts";
import { condaForge } from "../runtimes/sources.ts";
import type { RuntimeStore } from "../runtimes/store.ts";
import { MAJOR } from "../runtimes/versions.ts";
import { endOf, TroubleError } from "../trouble.ts";
import { postgres } from "./postgres.ts";
import { redis } from "./redis.ts";
import { findServer, type Installation, installationOf, type Server } from "./server.ts";
import { Stage } from "./stage.ts";

const FETCH_MS = 5 * 60_000;
/** Each run asks for its servers, and must not wait for a fetch that has just failed. */
const RETRY_MS = 30 * 60_000;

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
  /** Keeps those that the machine lacks. Without it, none is fetched. */
  store?: RuntimeStore;
  progress?(text: string): void;
}

/** The servers that this machine has or can get. */
export class Servers {
  readonly #settings: ServersSettings;
  readonly #making = new Map<string, Promise<void>>();
  readonly #failures = new Map<Server, { at: number; why: string }>();

  constructor(settings: ServersSettings) {
    this.#settings = settings;
  }

  /** Its installation, or why there is none. */
  async find({ name }: Service, signal?: AbortSignal): Promise<Installation | Trouble> {
    const server = SERVERS[name];
    const found = findServer(server, name, this.#settings.env) ?? (await this.#fetch(server, signal));
    if (typeof found !== "string") return found;
    const error = `The tests need ${server.title}, which is not installed. ${found}`.trim();
    return { kind: "no-runner", error, remedy: cureFor(server) };
  }

  /** The fetched server, or what kept it from being fetched. */
  async #fetch(server: Server, cancel?: AbortSignal): Promise<Installation | string> {
    const { store, env, progress } = this.#settings;
    const failure = this.#failures.get(server);
    if (failure && Date.now() - failure.at < RETRY_MS) return failure.why;
    if (!store) return "";
    const { name, program, oldest, newest } = server.conda;
    const runtime = { name, program, sources: [condaForge(name)] };
    const span = { from: oldest * MAJOR, below: (newest + 1) * MAJOR };
    const signal = AbortSignal.any([AbortSignal.timeout(FETCH_MS), ...(cancel ? [cancel] : [])]);
    try {
      const [kept] = await store.list(runtime, env);
      const announce = () => progress?.(`Fetching ${server.title} from conda-forge`);
      const fetched = kept ?? (await store.fetch({ runtime, span, env, signal }, announce));
      await store.touch(fetched);
      return installationOf(server, fetched.program);
    } catch (error) {
      cancel?.throwIfAborted();
      const why = `It could not be fetched from ${messageOf(error)}`;
      this.#failures.set(server, { at: Date.now(), why });
      return why;
    }
  }

  /** Differs whenever the servers do, so that a result from before one was installed is not used after. */
  async identityOf(services: Service[] = [], signal?: AbortSignal): Promise<(string | null)[]> {
    const found = await Promise.all(services.map((service) => this.find(service, signal)));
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
