// Mutation testing of the kernel and the state table, then four deliberate breakages, all in a scratch copy:
// `node bench/mutation.ts [--only mutants|breakages]`.
import { cpSync, globSync, mkdtempSync, rmSync, symlinkSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, relative } from "node:path";
import { parseArgs } from "node:util";
import * as z from "zod";
import { BREAKAGES, confirmCaught } from "./mutation/breakages.ts";
import { type Mutant, mutantsOf } from "./mutation/mutants.ts";
import { Suite } from "./mutation/suite.ts";

const ROOT = join(import.meta.dirname, "..");
const COPIED = ["gate", "sandbox", "src", "test", "worker", "package.json", "vitest.config.ts"];
const LEAST_SCORE = 0.9;
const TARGETS = [
  { sources: "gate/{kernel/**/*,permit}.ts", tests: "test/gate/kernel/*.test.ts" },
  { sources: "src/supervisor/transitions.ts", tests: "test/supervisor/transitions.test.ts" },
];

const { values } = parseArgs({ options: { only: { type: "string" } } });
const only = z.enum(["mutants", "breakages"]).optional().parse(values.only);
const scratch = mkdtempSync(join(tmpdir(), "assay-mutation-"));
const filesOf = (glob: string): string[] => globSync(join(scratch, glob)).sort();
const oneLine = (code: string): string => code.replace(/\s+/g, " ");

async function survivorsOf({ sources, tests }: (typeof TARGETS)[number]): Promise<Mutant[]> {
  const suite = new Suite(filesOf(tests));
  const testCount = await suite.passUnmutated();
  const mutants = (await Promise.all(filesOf(sources).map(mutantsOf))).flat();
  const survivors: Mutant[] = [];
  for (const mutant of mutants) if (!(await suite.kills(mutant))) survivors.push(mutant);
  const killed = mutants.length - survivors.length;
  const score = killed / mutants.length;
  console.log(`${sources}: ${testCount} tests kill ${killed} of ${mutants.length} (${(100 * score).toFixed(1)}%)`);
  if (!(score >= LEAST_SCORE)) process.exitCode = 1;
  return survivors;
}

try {
  for (const name of COPIED) cpSync(join(ROOT, name), join(scratch, name), { recursive: true });
  symlinkSync(join(ROOT, "node_modules"), join(scratch, "node_modules"));
  if (only !== "breakages") {
    for (const target of TARGETS) {
      for (const { path, line, operator, original, replacement } of await survivorsOf(target)) {
        console.log(`  ${relative(scratch, path)}:${line} ${operator}: ${oneLine(original)} → ${oneLine(replacement)}`);
      }
    }
  }
  if (only !== "mutants") {
    await confirmCaught(scratch, BREAKAGES);
    for (const { name, mustFail } of BREAKAGES) console.log(`${name} fails: ${mustFail.join("; ")}`);
  }
} finally {
  rmSync(scratch, { recursive: true, force: true });
}
