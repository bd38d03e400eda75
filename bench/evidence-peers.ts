/**
 * Assay's test evidence beside pr-witness and jittest: verdicts on a corpus, and times beside one bare run of the suite.
 *
 *   script/node bench/evidence-peers.ts [--part verdicts|times] [--only REGEX] [--tool REGEX] [--rounds N]
 *   script/node bench/evidence-peers.ts --repo DIR --head REV [--base REV] --runner pytest|vitest --setup CMD [--bare CMD]
 *
 * `--only` picks patches and suites by name. `--setup` installs a real repository's dependencies in a clone of it.
 */
import { mkdtempDisposableSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { parseArgs } from "node:util";
import * as z from "zod";
import { checkoutOf, cloneOf } from "./evidence-peers/checkout.ts";
import { CONTENDERS, jittest } from "./evidence-peers/contenders.ts";
import { RUNNERS } from "./evidence-peers/corpus.ts";
import { SUITES } from "./evidence-peers/suites.ts";
import { timesTable } from "./evidence-peers/times.ts";
import { compareVerdicts } from "./evidence-peers/verdicts.ts";

const { values: options } = parseArgs({
  options: {
    part: { type: "string" },
    only: { type: "string", default: "" },
    tool: { type: "string", default: "" },
    rounds: { type: "string" },
    repo: { type: "string" },
    base: { type: "string" },
    head: { type: "string", default: "HEAD" },
    runner: { type: "string", default: "pytest" },
    bare: { type: "string" },
    setup: { type: "string", default: "true" },
  },
});
const part = z.enum(["verdicts", "times"]).optional().parse(options.part);
const rounds = z.coerce.number().int().positive().optional().parse(options.rounds);
const wanted = new RegExp(options.only);
const contenders = CONTENDERS.filter(({ name }) => new RegExp(options.tool, "i").test(name));
using scratch = mkdtempDisposableSync(join(tmpdir(), "assay-bench-"));

if (options.repo) {
  const { repo, head, base = `${head}~`, setup } = options;
  const work = await cloneOf({ repo, base, head, setup, runner: z.enum(RUNNERS).parse(options.runner) }, scratch.path);
  // jittest would install the project's dependencies itself, from the network.
  await timesTable(rounds)(
    head,
    work,
    contenders.filter((each) => each !== jittest),
    options.bare,
  );
} else {
  if (part !== "times") await compareVerdicts(contenders, wanted, scratch.path);
  if (part !== "verdicts") await compareTimes();
}

async function compareTimes(): Promise<void> {
  const time = timesTable(rounds);
  for (const [index, suite] of SUITES.filter(({ name }) => wanted.test(name)).entries()) {
    const apply = await checkoutOf(suite, join(scratch.path, `times-${index}`));
    await time(suite.name, await apply(suite.fix), contenders);
  }
}
