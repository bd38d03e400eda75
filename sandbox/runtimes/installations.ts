import { globSync, realpathSync } from "node:fs";
import { dirname, join } from "node:path";
import { askProgram, identityOf } from "../ecosystems/programs.ts";
import type { Fetchable, Runtime } from "./runtime.ts";
import { floorTo, intersect, type Range, type Span, type Version, versionIn } from "./versions.ts";

export interface Installation {
  program: string;
  version: Version;
  /** All that was fetched with it. */
  folder?: string;
}

/** How many series to look at on each side of the operator's. */
const NEARBY = 12;

const versions = new Map<string, Version>();

/** The folder above a program's `bin`. */
export const prefixOf = (program: string): string => dirname(dirname(program));

export const inHome = (env: NodeJS.ProcessEnv, path: string): string => join(env.HOME ?? "/", path);
export const inData = (env: NodeJS.ProcessEnv, path: string): string =>
  join(env.XDG_DATA_HOME || inHome(env, ".local/share"), path);

/** Null for one that is missing or does not start. */
export async function installationAt(
  runtime: Fetchable,
  path: string,
  env: NodeJS.ProcessEnv,
): Promise<Installation | null> {
  try {
    const program = realpathSync(path);
    const identity = identityOf(program);
    const describe = runtime.describe ?? (() => askProgram(program, ["--version"], env));
    const version = versions.get(identity) ?? versionIn(await describe(program));
    if (version === null) return null;
    versions.set(identity, version);
    return { program, version };
  } catch {
    return null;
  }
}

/** What version managers and the system's packages have installed. */
export async function onMachine(runtime: Runtime, env: NodeJS.ProcessEnv): Promise<Installation[]> {
  const managers = [env.ASDF_DATA_DIR || inHome(env, ".asdf"), env.MISE_DATA_DIR || inData(env, "mise")];
  const managed = managers.flatMap((manager) =>
    runtime.tools.map((tool) => join(manager, "installs", tool, "*", runtime.program)),
  );
  const paths = globSync([...runtime.installed(env), ...managed]).sort();
  const found = await Promise.all(paths.map((path) => installationAt(runtime, path, env)));
  return found.filter((each) => each !== null);
}

/** Orders versions: lasting series first, then the next above `near`, then the next below, each by its latest release. */
export function byCloseness({ series, isLasting = () => true }: Runtime, near: Version) {
  const rankOf = (version: Version): number[] => {
    const distance = floorTo(version, series) - floorTo(near, series);
    return [Number(!isLasting(floorTo(version, series))), Number(distance < 0), Math.abs(distance), -version];
  };
  return (a: Version, b: Version): number => {
    const other = rankOf(b);
    return (
      rankOf(a)
        .map((rank, index) => rank - (other[index] ?? 0))
        .find(Boolean) ?? 0
    );
  };
}

/** The part of a range to fetch a release from: the closest series that it allows. */
export function spanToFetch(runtime: Runtime, range: Range, near: Version): Span | undefined {
  const { series } = runtime;
  const nearby = Array.from({ length: 2 * NEARBY + 1 }, (_, index) => near + (index - NEARBY) * series);
  const ends = range.flatMap(({ from, below }) => [from, below - 1]).filter(Number.isFinite);
  return [...nearby, ...ends]
    .map((version) => floorTo(version, series))
    .sort(byCloseness(runtime, near))
    .flatMap((from) => intersect(range, [{ from, below: from + series }]))[0];
}
