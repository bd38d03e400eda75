import { mkdir, realpath } from "node:fs/promises";
import { homedir } from "node:os";
import { dirname, join } from "node:path";
import type { Ecosystem, Toolchain } from "../../../sandbox/ecosystems/ecosystem.ts";
import { ECOSYSTEMS } from "../../../sandbox/ecosystems/ecosystems.ts";
import { findProgram, TOOLCHAIN_CURE } from "../../../sandbox/ecosystems/programs.ts";
import { Jail } from "../../../sandbox/isolation/jail.ts";
import { probeBubblewrap } from "../../../sandbox/isolation/probe.ts";
import { Workspace } from "../../../sandbox/isolation/workspace.ts";
import { limitsFrom } from "../../../sandbox/limits.ts";
import { findServer } from "../../../sandbox/services/server.ts";
import { cureFor, SERVERS, Servers } from "../../../sandbox/services/servers.ts";
import { endOf } from "../../../sandbox/trouble.ts";
import { absent, type Check, type Observation, ok, type Patient, wrong } from "../check.ts";

const TIME = {
  milliseconds: 60_000,
  trouble: { kind: "sandbox", error: "It hung.", remedy: TOOLCHAIN_CURE },
} as const;

async function openJail({ dataDirectory, env }: Patient): Promise<{ jail: Jail; scratch: string }> {
  const folder = join(dataDirectory, "cache", "scratch");
  await mkdir(folder, { recursive: true, mode: 0o700 });
  const scratch = await realpath(folder);
  const loginFiles = ECOSYSTEMS.flatMap((ecosystem) => ecosystem.loginFiles?.(env) ?? []);
  const settings = { loginFiles, limits: limitsFrom(env), env, hidden: [homedir(), dataDirectory] };
  const servers = new Servers({ env, folder: join(dirname(scratch), "services"), scratch });
  return { jail: new Jail({ ...settings, servers, bubblewrap: await probeBubblewrap(settings, scratch) }), scratch };
}

export const sandbox: Check = {
  name: "sandbox",
  cure: "Let this user write to the data directory, and check the ASSAY_SANDBOX_ settings (docs/sandbox.md).",
  async observe(patient) {
    const { bubblewrap } = (await openJail(patient)).jail.settings;
    const installs = bubblewrap?.hasOverlays
      ? "with overlays"
      : "without overlays, so runs may have to copy their dependencies";
    return ok(`${bubblewrap?.program} starts, ${installs}`);
  },
};

export const toolchains: Check[] = ECOSYSTEMS.map((ecosystem) => ({
  name: `${ecosystem.name} toolchain`,
  cure: TOOLCHAIN_CURE,
  async observe(patient) {
    const toolchain = await ecosystem.toolchain(patient.env);
    return toolchain ? tryInSandbox(ecosystem, toolchain, patient) : whyMissing(ecosystem, patient);
  },
}));

function whyMissing({ name, program }: Ecosystem, { env }: Patient): Observation {
  const found = findProgram(program, env);
  const install = `Install it to have ${name} projects tested; until then they escalate.`;
  return absent(found ? `${found} is there, but not the rest of its tools` : "not on PATH", install);
}

/** A tool that works in the operator's shell can still need a folder that no sandbox sees. */
async function tryInSandbox({ versions }: Ecosystem, toolchain: Toolchain, patient: Patient): Promise<Observation> {
  const opened = await openJail(patient).catch(() => null);
  if (!opened) return absent("installed, but not tried", "Mend the sandbox first.");
  await using workspace = await Workspace.create(opened.scratch);
  const command = { script: `set -e; ${versions}`, directory: ".", toolchains: [toolchain], time: TIME };
  const { exitCode, stdout, output, trouble } = await opened.jail.run(workspace, command);
  if (exitCode === 0) return ok(stdout.trim().replaceAll("\n", ", "));
  return wrong(`it fails in the sandbox: ${trouble?.error ?? endOf(output, 500)}`, trouble?.remedy ?? TOOLCHAIN_CURE);
}

export const services: Check[] = (["postgres", "redis"] as const).map((name) => ({
  name: `${name} for tests`,
  cure: TOOLCHAIN_CURE,
  async observe(patient) {
    const server = SERVERS[name];
    if (!findServer(server, name, patient.env)) {
      return findProgram("micromamba", patient.env)
        ? absent("not installed", "Assay fetches it once from conda-forge, when a project needs it.")
        : absent("not installed", cureFor(server));
    }
    const opened = await openJail(patient).catch(() => null);
    if (!opened) return absent("installed, but not tried", "Mend the sandbox first.");
    await using workspace = await Workspace.create(opened.scratch);
    const script = `${server.programs[0][0]} --version`;
    const command = { script, services: [{ name }], directory: ".", toolchains: [], time: TIME };
    const { stdout, trouble } = await opened.jail.run(workspace, command);
    return trouble ? wrong(trouble.error, TOOLCHAIN_CURE) : ok(stdout.replace(/ sha=.*/, "").trim());
  },
}));
