import { mkdir, readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { POLICY_PATH } from "../../gate/schema/policy.ts";
import { quote } from "../ecosystems/shell.ts";
import { copyPath } from "../isolation/folders.ts";
import type { Command, Jail, Ran } from "../isolation/jail.ts";
import type { Workspace } from "../isolation/workspace.ts";
import { INSIDE_FILES } from "../own-files.ts";
import { TroubleError } from "../trouble.ts";
import { onLoopback, requireFreePort } from "./host-network.ts";
import type { Installation, Plan, WantedService } from "./server.ts";
import { portOf, SERVERS, type Servers, startTrouble } from "./servers.ts";
import { Stage } from "./stage.ts";

const HOST_NAME = /^\w[\w.-]*$/;

type Available = WantedService & { port: number; installation: Installation };

/** Runs a command with its services around it. Whatever keeps one from starting is the command's trouble. */
export async function runWithServices(jail: Jail, servers: Servers, workspace: Workspace, command: Command) {
  try {
    return await run(jail, servers, workspace, command);
  } catch (error) {
    if (!(error instanceof TroubleError)) throw error;
    return { exitCode: null, stdout: "", output: "", trouble: error.trouble, refusedHosts: [] };
  }
}

async function run(
  jail: Jail,
  servers: Servers,
  workspace: Workspace,
  { services = [], ...command }: Command,
): Promise<Ran> {
  const isolated = jail.settings.bubblewrap !== null;
  const wanted = oneOnEachPort(services);
  if (!isolated) for (const { name, port } of wanted) await requireFreePort(port, SERVERS[name].title);
  const hosts = services.flatMap(({ name, host }) => [...SERVERS[name].hosts, ...(host?.match(HOST_NAME) ?? [])]);
  const env = isolated ? { ...command.env } : onLoopback(command.env ?? {}, hosts);

  const available: Available[] = [];
  for (const service of wanted) {
    const found = await servers.find(service, command.signal);
    if ("identity" in found) available.push({ ...service, installation: found });
    else if (!service.detected) throw new TroubleError(found);
    else for (const name of service.variables ?? []) delete env[name];
  }
  const kinds = available.map(({ name }) => SERVERS[name]);
  await using stage = await Stage.create(workspace.folder, kinds, isolated);
  const usualHosts = await readFile(join(INSIDE_FILES, "hosts"), "utf8");
  await writeFile(join(stage.folder, "hosts"), `${usualHosts}127.0.0.1 ${[...new Set(hosts)].join(" ")}\n`);
  const plans = new Map<string, Plan>();
  for (const service of available) plans.set(String(service.port), await layOut(service, stage, servers, jail));

  const defaults = [...plans.values()].reverse().flatMap((plan) => Object.entries(plan.env));
  const ran = await jail.run(workspace, {
    ...command,
    env: { ...Object.fromEntries(defaults), ...env },
    stage,
    around: (script) => scriptAround(script, plans, stage),
  });
  if (ran.trouble || (await stage.wasReady())) return ran;
  return { ...ran, trouble: startTrouble("A service", ran.output) };
}

/** What the policy says of a port outranks what was detected. */
function oneOnEachPort(services: WantedService[]): (WantedService & { port: number })[] {
  return [...Map.groupBy(services, portOf)].flatMap(([port, all]) => {
    const asked = all.filter(({ detected }) => !detected);
    const [first] = asked.length > 0 ? asked : all;
    if (new Set(asked.map(({ name }) => SERVERS[name])).size > 1) {
      const remedy = `Give each of tests.services its own port in ${POLICY_PATH}.`;
      throw new TroubleError({ kind: "no-runner", error: `Two services are given port ${port}.`, remedy });
    }
    if (!first) return [];
    const alike = all.filter(({ name }) => SERVERS[name] === SERVERS[first.name]);
    const ranked = [...alike.filter(({ detected }) => detected), ...asked];
    return { ...Object.assign({}, ...ranked), port, detected: asked.length === 0 };
  });
}

async function layOut(service: Available, stage: Stage, servers: Servers, jail: Jail): Promise<Plan> {
  const server = SERVERS[service.name];
  const folder = join(stage.folder, String(service.port));
  await stage.install(service.installation);
  await mkdir(folder);
  const template = await servers.template(server, service.installation, jail);
  if (template) await copyPath(template, join(folder, "data"));
  const plan = server.plan(service, { isolated: jail.settings.bubblewrap !== null, launcher: stage.launcher });
  for (const [path, text] of Object.entries(plan.files)) await writeFile(join(folder, path), text);
  return plan;
}

/** Starts every server at once and waits for each. The script gets a shell of its own, whose `wait` and `trap` are its own. */
function scriptAround(script: string, plans: Map<string, Plan>, stage: Stage): string {
  const each = (line: (port: string, plan: Plan, folder: string) => string): string[] =>
    [...plans].map(([port, plan]) => line(port, plan, quote(join(stage.seen, port))));
  return [
    ...each(
      (port, { start }, folder) =>
        `(${stage.enter(port)} && ${start}) >${folder}/log 2>&1 </dev/null 3>&- & server${port}=$!`,
    ),
    ...each(
      (port, { isReady }, folder) => `until (cd ${folder} && ${isReady}); do
  kill -0 $server${port} 2>/dev/null || { echo "The server for port ${port} ended."; cat ${folder}/log; exit 1; }
  sleep 0.02
done`,
    ),
    `trap '{ ${each((port, { stopSignal }) => `kill -${stopSignal} $server${port}; `).join("")}wait; } 2>/dev/null' EXIT`,
    stage.markReady,
    `sh -c ${quote(script)}`,
  ].join("\n");
}
