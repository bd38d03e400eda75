import { dirname, join } from "node:path/posix";
import type { Trouble } from "../../gate/schema/evidence.ts";
import { globMatcher } from "../../gate/schema/globs.ts";
import type { Policy, TestSettings } from "../../gate/schema/policy.ts";
import { POLICY_PATH } from "../../gate/schema/policy-defaults.ts";
import type { Ecosystem } from "../ecosystems/ecosystem.ts";
import { ECOSYSTEMS } from "../ecosystems/ecosystems.ts";
import { remember } from "../remember.ts";
import type { TreeView } from "../tree-view.ts";
import { TroubleError, troubleOf } from "../trouble.ts";
import { configuredProject, detectedProject, type Project, type Site } from "./project.ts";

/** A manifest in such a folder is a test's data, not a project. */
const SAMPLE_FOLDER = /(^|\/)(_*fixtures?_*|testdata|node_modules|vendor)(\/|$)/;

export type Found = Project | { root: string; trouble: Trouble };

/** Tells which suites answer for a path, from the base and the policy alone. */
export class Coverage {
  readonly #base: TreeView;
  readonly #env: NodeJS.ProcessEnv;
  readonly #changed: string[] | undefined;
  readonly #fallback: TestSettings | "none";
  readonly #entries: { matches(path: string): boolean; tests: TestSettings | "none" }[];
  readonly #found = new Map<string, Promise<Found | null>>();

  constructor(base: TreeView, policy: Policy, env: NodeJS.ProcessEnv, changed?: string[]) {
    this.#changed = changed;
    this.#base = base;
    this.#env = env;
    this.#fallback = policy.tests ?? {};
    this.#entries = policy.paths.flatMap(({ match, tests }) => (tests ? [{ matches: globMatcher(match), tests }] : []));
  }

  /** The nearest projects above a path. The same project is always the same object. */
  async of(path: string): Promise<Found[] | "exempt"> {
    const settings = this.#entries.findLast(({ matches }) => matches(path))?.tests ?? this.#fallback;
    if (settings === "none") return "exempt";
    const { command, directory } = settings;
    const fixedRoot = join(directory ?? ".", ".").replace(/\/$/, "");
    if (command) return this.#at(fixedRoot, settings, "policy", (site) => configuredProject(site, command));
    const owners = ECOSYSTEMS.filter((ecosystem) => ecosystem.owns(path));
    for (const root of directory ? [fixedRoot] : foldersAbove(path)) {
      const detect = (ecosystem: Ecosystem) =>
        this.#at(root, settings, ecosystem.name, (site) => detectedProject(site, ecosystem));
      const found = (await Promise.all((owners.length > 0 ? owners : ECOSYSTEMS).map(detect))).flat();
      if (found.length > 0) return found;
    }
    return [];
  }

  async #at(
    root: string,
    settings: TestSettings,
    by: string,
    find: (site: Site) => Promise<Project | null>,
  ): Promise<Found[]> {
    const found = await remember(this.#found, JSON.stringify([root, settings, by]), async () => {
      try {
        if (settings.directory) this.#requireFolder(root);
        return await find({ base: this.#base, root, settings, env: this.#env, changed: this.#changed });
      } catch (error) {
        return { root, trouble: troubleOf(error) };
      }
    });
    return found ? [found] : [];
  }

  #requireFolder(root: string): void {
    if (root === "." || this.#base.files.keys().some((path) => path.startsWith(`${root}/`))) return;
    const remedy = `Correct tests.directory in ${POLICY_PATH}.`;
    throw new TroubleError({ kind: "no-runner", error: `The base commit has no folder ${root}.`, remedy });
  }
}

function foldersAbove(path: string): string[] {
  const folder = dirname(path);
  if (folder === "." || folder === "/") return ["."];
  return SAMPLE_FOLDER.test(folder) ? foldersAbove(folder) : [folder, ...foldersAbove(folder)];
}
