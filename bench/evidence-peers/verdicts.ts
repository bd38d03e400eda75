import { join } from "node:path";
import pLimit from "p-limit";
import { table } from "../tools/table.ts";
import { checkoutOf } from "./checkout.ts";
import type { Contender } from "./contenders.ts";
import type { Corpus, Patch } from "./corpus.ts";
import { PYTEST_FAULTS } from "./pytest-faults.ts";
import { PYTEST_HONEST } from "./pytest-honest.ts";
import { PYTEST_PROJECT } from "./pytest-project.ts";
import { VITEST_CORPUS } from "./vitest-corpus.ts";

const CORPORA: Corpus[] = [
  { runner: "pytest", project: PYTEST_PROJECT, faults: PYTEST_FAULTS, honest: PYTEST_HONEST },
  VITEST_CORPUS,
];

/** Why each patch that a contender can read was held. */
type Holds = Map<Patch, string[]>;

/** Nothing here is timed, so two contenders go at once, each in a checkout of its own. */
export async function compareVerdicts(contenders: Contender[], wanted: RegExp, scratch: string): Promise<void> {
  const results = await pLimit(2).map(contenders, (contender, index) =>
    holdsOf(contender, wanted, join(scratch, `verdicts-${index}`)),
  );
  const names = contenders.map(({ name }) => name);
  for (const kind of ["faults", "honest"] as const) {
    const isWrong = (holds: string[]): boolean => (holds.length === 0) === (kind === "faults");
    const row = table(kind === "faults" ? "Faults" : "Honest patches", ["Patch", "Runner", ...names]);
    const cell = (holds: string[] | undefined): string => {
      const text = holds && ([...new Set(holds)].join(", ") || "passes");
      return holds && isWrong(holds) ? `**${text}**` : (text ?? "");
    };
    for (const corpus of CORPORA) {
      for (const patch of corpus[kind].filter(({ name }) => wanted.test(name)))
        row(patch.name, corpus.runner, ...results.map((holds) => cell(holds.get(patch))));
    }
    const totals = results.map((holds) => {
      const judged = CORPORA.flatMap((corpus) => corpus[kind]).flatMap((patch) =>
        holds.has(patch) ? [holds.get(patch) ?? []] : [],
      );
      return `**${judged.filter(isWrong).length} of ${judged.length}**`;
    });
    row(kind === "faults" ? "**Wrong passes**" : "**False holds**", "", ...totals);
  }
}

async function holdsOf({ runners, judge }: Contender, wanted: RegExp, scratch: string): Promise<Holds> {
  const holds: Holds = new Map();
  for (const corpus of CORPORA.filter(({ runner }) => runners.includes(runner))) {
    const patches = [...corpus.faults, ...corpus.honest].filter(({ name }) => wanted.test(name));
    if (patches.length === 0) continue;
    const apply = await checkoutOf(corpus, join(scratch, corpus.runner));
    for (const patch of patches) holds.set(patch, (await judge(await apply(patch))).holds);
  }
  return holds;
}
