import { mkdtempDisposableSync, readFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { execa } from "execa";

export interface Measured {
  seconds: number;
  /** Of the process and the children that it waited for. */
  cpuSeconds: number;
  /** Of the largest of those processes. */
  peakMegabytes: number;
  exitCode: number | undefined;
  stdout: string;
  stderr: string;
}

/** Runs a whole process under GNU time. Extra certificates are left out, because Node takes 50 ms to load them. */
export async function measure(
  [program, ...args]: [string, ...string[]],
  { cwd, env }: { cwd?: string; env?: NodeJS.ProcessEnv } = {},
): Promise<Measured> {
  using folder = mkdtempDisposableSync(join(tmpdir(), "assay-time-"));
  const report = join(folder.path, "usage");
  const { durationMs, exitCode, stdout, stderr } = await execa(
    "/usr/bin/time",
    ["--quiet", "--format=%U %S %M", `--output=${report}`, program, ...args],
    { cwd, env: { NODE_EXTRA_CA_CERTS: undefined, ...env }, reject: false, stdin: "ignore", maxBuffer: 2 ** 30 },
  );
  const [user = 0, system = 0, kilobytes = 0] = readFileSync(report, "utf8").split(" ").map(Number);
  const usage = { seconds: durationMs / 1000, cpuSeconds: user + system, peakMegabytes: Math.round(kilobytes / 1024) };
  return { ...usage, exitCode, stdout, stderr };
}

/** The round whose time is the median. */
export async function medianOf<Round extends { seconds: number }>(
  rounds: number,
  run: () => Promise<Round>,
): Promise<Round> {
  const results = [await run()];
  while (results.length < rounds) results.push(await run());
  return results.toSorted((one, other) => one.seconds - other.seconds)[Math.floor(rounds / 2)] as Round;
}
