// Each peer on the changed lines alone, with two workers, and with a short limit for endless loops.
import { existsSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { execa } from "execa";
import * as z from "zod";
import type { Project } from "./corpus.ts";

const Mutant = z.object({
  path: z.string(),
  line: z.int(),
  lastLine: z.int(),
  /** Tests stayed green, or none ran it. */
  survived: z.boolean(),
  diff: z.string(),
});
export const PeerRun = z.object({ peer: z.string(), seconds: z.number(), mutants: z.array(Mutant) });
export type PeerRun = z.infer<typeof PeerRun>;

export interface Checkout {
  project: Project;
  /** Holds the patch's head, and may be written to. */
  cwd: string;
  diff: string;
  /** By file of the library, the lines that the patch adds. */
  lines: Record<string, number[]>;
  /** Holds js/node_modules, the virtual environment py, and rust/bin. */
  peers: string;
}

const timeout = 180_000;
const readJson = (path: string): unknown => JSON.parse(readFileSync(path, "utf8"));
const Position = z.object({ line: z.int(), column: z.int() });
const Span = z.object({ start: Position, end: Position });

const StrykerReport = z.object({
  files: z.record(
    z.string(),
    z.object({
      source: z.string(),
      mutants: z.array(z.object({ status: z.string(), replacement: z.string(), location: Span })),
    }),
  ),
});

function textAt(source: string, { start, end }: z.infer<typeof Span>): string {
  const lines = source.split("\n").slice(start.line - 1, end.line);
  const text = lines.join("\n");
  return text.slice(start.column - 1, text.length - (lines.at(-1)?.length ?? 0) + end.column - 1);
}

async function stryker({ project, cwd, lines, peers }: Checkout): Promise<PeerRun> {
  const mutate = Object.entries(lines).flatMap(([path, numbers]) => {
    const ends = numbers.filter((line) => !numbers.includes(line + 1));
    return numbers.filter((line) => !numbers.includes(line - 1)).map((line, at) => `${path}:${line}-${ends[at]}`);
  });
  const settings = {
    mutate,
    testRunner: project.runner,
    plugins: [`@stryker-mutator/${project.runner}-runner`],
    ...(project.runner === "mocha" && { mochaOptions: { spec: ["test/*.js"] } }),
    coverageAnalysis: "perTest",
    concurrency: 2,
    timeoutMS: 1000,
    disableTypeChecks: false,
    inPlace: true,
    allowEmpty: true,
    reporters: ["json"],
  };
  writeFileSync(join(cwd, "stryker.config.json"), JSON.stringify(settings));
  symlinkSync(join(peers, "js/node_modules"), join(cwd, "node_modules"));
  const { durationMs } = await execa(join(cwd, "node_modules/.bin/stryker"), ["run"], { cwd, timeout });
  const { files } = StrykerReport.parse(readJson(join(cwd, "reports/mutation/mutation.json")));
  const mutants = Object.entries(files).flatMap(([path, { source, mutants }]) =>
    mutants.map(({ status, replacement, location }) => ({
      path,
      line: location.start.line,
      lastLine: location.end.line,
      survived: status === "Survived" || status === "NoCoverage",
      diff: `-${textAt(source, location)}\n+${replacement}`,
    })),
  );
  return { peer: "Stryker", seconds: durationMs / 1000, mutants };
}

const MUTMUT_TABLE = "\n[tool.mutmut]\n";

/** It runs the suite twice in one process. A test file that does not survive that is left out, and only the last run is timed. */
async function mutmut(checkout: Checkout, ignored: string[] = []): Promise<PeerRun> {
  const { project, cwd, lines, peers } = checkout;
  const settings = {
    source_paths: project.source.filter((path) => existsSync(join(cwd, path))),
    only_mutate: Object.keys(lines),
    also_copy: ["README.md", "README.rst"],
    timeout_multiplier: 3,
    pytest_add_cli_args: ignored.map((path) => `--ignore=${path}`),
  };
  const entries = Object.entries(settings).map(([name, value]) => `${name} = ${JSON.stringify(value)}\n`);
  const manifest = join(cwd, "pyproject.toml");
  const [own] = existsSync(manifest) ? readFileSync(manifest, "utf8").split(MUTMUT_TABLE) : [""];
  writeFileSync(manifest, `${own}${MUTMUT_TABLE}${entries.join("")}`);
  rmSync(join(cwd, "mutants"), { recursive: true, force: true });
  const script = join(import.meta.dirname, "mutmut_on_lines.py");
  const env = { PATH: `${join(peers, "py/bin")}:${process.env.PATH}` };
  const [python, options] = [join(peers, "py/bin/python"), { cwd, env, timeout }];
  const run = await execa(python, [script, "run", JSON.stringify(lines)], { ...options, reject: false });
  const unclean = /^FAILED (\S+?)::.*^Failed to run clean test/ms.exec(run.stdout)?.[1];
  if (unclean && !ignored.includes(unclean)) return mutmut(checkout, [...ignored, unclean]);
  // It also stops where it has no mutant, as in a decorated function. The report refuses any that it left untried.
  if (run.failed && !run.stdout.includes("could not find any test case for any mutant")) throw run;
  const mutants = z.array(Mutant).parse(JSON.parse((await execa(python, [script, "report"], options)).stdout));
  return { peer: "mutmut", seconds: run.durationMs / 1000, mutants };
}

const CargoOutcomes = z.object({
  outcomes: z.array(
    z.object({
      scenario: z.union([z.literal("Baseline"), z.object({ Mutant: z.object({ file: z.string(), span: Span }) })]),
      summary: z.string(),
      diff_path: z.string().nullable(),
      phase_results: z.array(z.object({ phase: z.string(), duration: z.number() })),
    }),
  ),
});
const MISSED_OR_TIMED_OUT = [2, 3];

async function cargoMutants({ cwd, diff, peers }: Checkout): Promise<PeerRun> {
  const options = { cwd, timeout, env: { CARGO_PROFILE_DEV_DEBUG: "0" } };
  writeFileSync(join(cwd, "patch.diff"), `${diff}\n`);
  // Both workers start from a copy of this build, which is not timed.
  await execa("cargo", ["test", "--no-run"], options);
  const args = "mutants --in-diff patch.diff --jobs 2 --copy-target true --minimum-test-timeout 2".split(" ");
  const run = await execa(join(peers, "rust/bin/cargo-mutants"), args, { ...options, reject: false });
  if (run.failed && !MISSED_OR_TIMED_OUT.includes(run.exitCode ?? 0)) throw run;
  const report = join(cwd, "mutants.out/outcomes.json");
  const outcomes = existsSync(report) ? CargoOutcomes.parse(readJson(report)).outcomes : [];
  const baseline = outcomes.find(({ scenario }) => scenario === "Baseline");
  const firstBuild = baseline?.phase_results.find(({ phase }) => phase === "Build")?.duration ?? 0;
  const mutants = outcomes.flatMap(({ scenario, summary, diff_path }) => {
    if (scenario === "Baseline" || !diff_path) return [];
    const { file, span } = scenario.Mutant;
    const changed = readFileSync(join(cwd, "mutants.out", diff_path), "utf8").match(/^[+-](?![+-]{2}).*/gm) ?? [];
    const survived = summary === "MissedMutant";
    return [{ path: file, line: span.start.line, lastLine: span.end.line, survived, diff: changed.join("\n") }];
  });
  return { peer: "cargo-mutants", seconds: run.durationMs / 1000 - firstBuild, mutants };
}

export const PEERS = { mocha: stryker, vitest: stryker, pytest: mutmut, cargo: cargoMutants };
