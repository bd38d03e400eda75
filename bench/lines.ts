/**
 * The review map on real commits.
 *
 *   script/node bench/lines.ts STEP FOLDER [--out DIR] [--jobs N] [--minutes N] [--only TEXT]
 *
 * FOLDER holds corpus.json (see lines/corpus.ts) and the installed peers (see lines/peers.ts), and takes the samples
 * and the caches. Results go to --out, a file for each commit, and a finished one is not run again. --only keeps the
 * commits whose repository and id hold that text.
 *
 *   warm     installs each repository's dependencies, and says whether its tests run
 *   peers    times the map beside Stryker, mutmut and cargo-mutants, one patch at a time
 *   maps     maps every commit of the samples
 *   repeat   maps the first of the peers' patches 20 times
 *   summary  prints the tables for whatever is finished
 */
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { parseArgs } from "node:util";
import pLimit from "p-limit";
import * as z from "zod";
import { messageOf } from "../gate/schema/errors.ts";
import { readCorpus } from "./lines/corpus.ts";
import { Compared, didRun, Mapped, Runs } from "./lines/runs.ts";
import { Commit, draw } from "./lines/sample.ts";
import { printCompared, printFaulty, printRepeats, printSamples, printTested } from "./lines/tables.ts";

const REPEATS = 20;

const text = { type: "string" } as const;
const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { out: text, jobs: text, minutes: text, only: text },
});
const Step = z.enum(["warm", "peers", "maps", "repeat", "summary"]);
const [step, given] = z.tuple([Step, z.string()], "usage: lines.ts STEP FOLDER").parse(positionals);
const folder = resolve(given);
const { out, jobs, minutes, only } = z
  .object({
    out: z.string().default(join(folder, "out")),
    jobs: z.coerce.number().int().positive().default(1),
    minutes: z.coerce.number().positive().optional(),
    only: z.string().default(""),
  })
  .parse(values);
const hasTime = (): boolean => minutes === undefined || process.uptime() < minutes * 60;

const corpus = readCorpus(folder);
const sampleFile = join(folder, "sample.json");
if (!existsSync(sampleFile)) writeFileSync(sampleFile, JSON.stringify(await draw(folder, corpus)));
const all = Commit.array()
  .parse(JSON.parse(readFileSync(sampleFile, "utf8")))
  .flatMap((commit) =>
    corpus.filter(({ name }) => name === commit.project).map((project) => new Runs(folder, out, project, commit)),
  )
  .filter(({ name }) => name.includes(only));
const compared = all.filter(({ commit }) => commit.samples.includes("compared"));

/** A commit that fails is named, and is tried again by the next run. */
async function forEach(due: Runs[], atOnce: number, work: (runs: Runs) => Promise<string>): Promise<void> {
  await pLimit(atOnce).map(due, async (runs) => {
    if (!hasTime()) return;
    const said = await work(runs).catch((error) => `FAILED ${messageOf(error).slice(-1500)}`);
    console.error(`${runs.name}: ${said}`);
  });
}

const outcomeOf = (map: Mapped): string =>
  `${map.seconds.toFixed(1)} s, ${didRun(map) ? "tests ran" : `TESTS DID NOT PASS ${map.findings[0]?.message.slice(0, 300)}`}`;

const STEPS: Record<z.infer<typeof Step>, () => Promise<void>> = {
  warm() {
    const firsts = corpus.flatMap((project) => all.find((runs) => runs.project === project) ?? []);
    return forEach(firsts, jobs, async (runs) => outcomeOf(await runs.check("off")));
  },
  peers() {
    const due = compared.filter((runs) => !runs.saved("peers", Compared));
    return forEach(due, 1, async (runs) => {
      const result = await runs.compare();
      runs.save("peers", result);
      return `${outcomeOf(result.on)}; ${result.peer} ${result.seconds.toFixed(1)} s`;
    });
  },
  maps() {
    all[0]?.forget("lines");
    const due = all.filter((runs) => !runs.saved("maps", Mapped));
    return forEach(due, jobs, async (runs) => {
      const map = await runs.check("on");
      runs.save("maps", map);
      return outcomeOf(map);
    });
  },
  repeat: () =>
    forEach(compared.slice(0, 1), 1, async (runs) => {
      const maps = runs.saved("repeats", Mapped.array()) ?? [];
      while (maps.length < REPEATS && hasTime()) {
        runs.forget("lines");
        maps.push(await runs.check("on"));
        runs.save("repeats", maps);
      }
      return `${maps.length} runs`;
    }),
  async summary() {
    for (const print of [printSamples, printTested, printFaulty, printCompared, printRepeats]) print(all);
  },
};
await STEPS[step]();
