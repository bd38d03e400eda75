import type { TestSettings } from "../../gate/schema/policy.ts";
import { customInstall, customRunner } from "../ecosystems/custom.ts";
import type { Ecosystem, Install, Reach, Runner, Toolchain } from "../ecosystems/ecosystem.ts";
import { ECOSYSTEMS } from "../ecosystems/ecosystems.ts";
import type { Surroundings } from "../isolation/jail.ts";
import type { TreeView } from "../tree-view.ts";
import { TroubleError } from "../trouble.ts";

/** A folder with tests, and how the base installs and runs them. */
export interface Project {
  root: string;
  runner: Runner;
  /** Those whose tools and registries its commands may use. */
  ecosystems: Ecosystem[];
  toolchains: Toolchain[];
  /** What every run of its tests gets. */
  surroundings: Surroundings;
  timeout: number | undefined;
  /** The policy's glob of reports, from `root`. */
  report: string | undefined;
  /** The same, of coverage reports. */
  coverage: string | undefined;
  install(tree: TreeView): Promise<Install | null>;
}

export interface Site {
  base: TreeView;
  root: string;
  settings: TestSettings;
  env: NodeJS.ProcessEnv;
  /** Undefined for the worker, whose patch is not written yet. */
  reach: Reach | undefined;
}

/** The project that an ecosystem recognises in a folder. */
export async function detectedProject(site: Site, ecosystem: Ecosystem): Promise<Project | null> {
  const runner = await ecosystem.runner(site.base, site.root, site.settings.command, site.reach);
  if (!runner) return null;
  const toolchain = await ecosystem.toolchain(site.env);
  if (!toolchain) {
    const remedy = `Install ${ecosystem.name} on the machine that runs Assay, and put it on PATH.`;
    throw new TroubleError({ kind: "no-runner", error: `${ecosystem.name} is not installed.`, remedy });
  }
  const others = site.settings.setup ? ECOSYSTEMS.filter((each) => each !== ecosystem) : [];
  return projectOf(site, runner, [ecosystem, ...others], [toolchain, ...(await toolchainsOf(others, site.env))]);
}

/** The project that the policy's `command` describes. */
export async function configuredProject(site: Site, command: string): Promise<Project> {
  const { report } = site.settings;
  for (const ecosystem of report ? [] : ECOSYSTEMS) {
    const project = await detectedProject(site, ecosystem);
    if (project) return project;
  }
  return projectOf(
    site,
    customRunner(command, site.root, report),
    ECOSYSTEMS,
    await toolchainsOf(ECOSYSTEMS, site.env),
  );
}

/** Those that work. A command that may use any language is not stopped by one that is broken. */
export async function toolchainsOf(ecosystems: Ecosystem[], env: NodeJS.ProcessEnv): Promise<Toolchain[]> {
  const found = await Promise.all(ecosystems.map((each) => each.toolchain(env).catch(() => null)));
  return found.filter((each) => each !== null);
}

function projectOf(
  { root, settings }: Site,
  runner: Runner,
  ecosystems: Ecosystem[],
  toolchains: Toolchain[],
): Project {
  const install = async (tree: TreeView): Promise<Install | null> => {
    if (settings.setup !== undefined) return settings.setup.trim() ? customInstall(settings.setup, root) : null;
    for (const ecosystem of ecosystems) {
      const found = await ecosystem.install(tree, root);
      if (found) return found;
    }
    return null;
  };
  const { timeout, report, coverage, before, env = {}, services = [] } = settings;
  const surroundings = {
    before,
    env: Object.fromEntries(Object.entries(env).map(([name, value]) => [name, String(value)])),
    services: services.map((each) => (typeof each === "string" ? { name: each } : each)),
  };
  return { root, runner, ecosystems, toolchains, surroundings, timeout, report, coverage, install };
}
