import { join } from "node:path";
import { INSTALLED } from "../assay.ts";
import { type Measured, measure } from "../tools/measure.ts";
import { peerPrograms } from "../tools/peers.ts";

export interface Patch {
  repo: string;
  base: string;
  head: string;
  /** A file. */
  description: string;
}

export interface Tool {
  name: string;
  command: (patch: Patch) => [string, ...string[]];
  /** Whether it holds the patch, under each setting that is reported. Throws when the tool gave no verdict. */
  holds: Record<string, (result: Measured) => boolean>;
}

const programs = await peerPrograms();
export const CHECKWASH = join(programs, "checkwash");

const exitsWith =
  (...holding: number[]) =>
  ({ exitCode = -1, stderr }: Measured): boolean => {
    if (stderr.includes("Traceback") || ![0, ...holding].includes(exitCode)) throw new Error(stderr);
    return exitCode !== 0;
  };

const rangeOf = ({ repo, base, head }: Patch): string[] => ["--repo", repo, "--base", base, "--head", head];

export const TOOLS = {
  assay: {
    name: "assay scan",
    command: (patch) => [...INSTALLED, "scan", ...rangeOf(patch), "--description", patch.description, "--json"],
    holds: { "assay scan": exitsWith(1, 2) },
  },
  checkwash: {
    name: "checkwash",
    command: ({ repo, base, head }) => [CHECKWASH, "check", `${base}..${head}`, "--repo", repo, "--format", "json"],
    holds: {
      checkwash: exitsWith(1),
      // The report gives each finding's severity, so one run answers for both thresholds.
      "checkwash --fail-on warn": (result) => exitsWith(1)(result) || /"severity":\s*"warn"/.test(result.stdout),
    },
  },
  jittest: {
    name: "jittest oracles",
    command: (patch) => [join(programs, "jittest"), "oracles", ...rangeOf(patch), "--fail-under", "1"],
    holds: { "jittest oracles": exitsWith(1) },
  },
  styxx: {
    name: "styxx",
    command: (patch) => [join(programs, "python"), "-m", "styxx.diffgate", patch.description, ...rangeOf(patch)],
    holds: {
      styxx: exitsWith(1),
      "styxx --strict": (result) => exitsWith(1)(result) || /\buncheckable=[1-9]/.test(result.stdout),
    },
  },
} satisfies Record<string, Tool>;

export const run = (tool: Tool, patch: Patch): Promise<Measured> => measure(tool.command(patch));
