// The samples are drawn by lot from the history alone, before anything is run.
import { hash } from "node:crypto";
import * as z from "zod";
import { LANGUAGES, open, type Project } from "./corpus.ts";
import { blamedBy, commitsOf, testedCode } from "./history.ts";

const SEED = "assay";
/** The first two are above what is to be published, since some commits' tests will not run. */
const SIZES = { tested: 170, faulty: 50, comparedPerLanguage: 14 };
/** A patch for the peers is small, and has a decision inside a function, where all of them make mutants. */
const COMPARED = { least: 2, most: 25, has: /^\s+(\} )?(else )?(el)?if\b/ };

const Place = z.object({ path: z.string(), line: z.int() });
export const Commit = z.object({
  project: z.string(),
  sha: z.string(),
  subject: z.string(),
  samples: z.array(z.enum(["tested", "faulty", "compared"])),
  /** The lines of code that it adds to the library. */
  code: z.array(Place),
  /** Those of them that a later fix changed. */
  faults: z.array(Place.extend({ fix: z.string() })),
});
export type Commit = z.infer<typeof Commit>;

const lot = ({ sha }: { sha: string }): string => hash("sha256", `${SEED} ${sha}`);

/** The first of each list, then the second of each, so that any start of the whole is a fair sample. */
function interleave<Item>(lists: Item[][]): Item[] {
  const placed = lists.flatMap((list) => list.map((item, index) => ({ item, index })));
  return placed.sort((one, other) => one.index - other.index).map(({ item }) => item);
}

async function candidatesOf(folder: string, project: Project) {
  const repository = await open(folder, project);
  const commits = (await commitsOf(project)).sort((one, other) => lot(one).localeCompare(lot(other)));
  const blamed = (await Array.fromAsync(commits, (commit) => blamedBy(repository, project, commit))).flat();
  const found = [];
  for (const commit of commits) {
    const { sha, subject } = commit;
    if (found.length === project.most) break;
    const code = await testedCode(repository, project, commit);
    const faults = code.flatMap(({ path, line }) => {
      const blame = blamed.find((each) => each.sha === sha && each.path === path && each.line === line);
      return blame ? [{ path, line, fix: blame.fix }] : [];
    });
    const suitsPeers =
      !project.tuned.some((prefix) => sha.startsWith(prefix)) &&
      code.length >= COMPARED.least &&
      code.length <= COMPARED.most &&
      code.some(({ text }) => COMPARED.has.test(text));
    const language = LANGUAGES[project.runner];
    if (code.length > 0) found.push({ project: project.name, sha, subject, code, faults, suitsPeers, language });
  }
  return found;
}

/** Every commit of any sample, in the order in which to run them. */
export async function draw(folder: string, corpus: Project[]): Promise<Commit[]> {
  const lists = await Array.fromAsync(corpus, (project) => candidatesOf(folder, project));
  const faulty = interleave(lists.map((list) => list.filter(({ faults }) => faults.length > 0))).slice(0, SIZES.faulty);
  const suited = interleave(lists.map((list) => list.filter(({ suitsPeers }) => suitsPeers)));
  const byLanguage = [...Map.groupBy(suited, ({ language }) => language).values()];
  const compared = interleave(byLanguage.map((list) => list.slice(0, SIZES.comparedPerLanguage)));
  // Whatever is checked for another sample also counts here. Rust is slow to build, and gives no more than that.
  const quick = interleave(lists).filter(({ language }) => language !== "Rust");
  const tested = [...new Set([...compared, ...faulty, ...quick])].slice(0, SIZES.tested);
  return tested.map((commit) => {
    const samples = Object.entries({ tested, faulty, compared }).filter(([, sample]) => sample.includes(commit));
    return Commit.parse({ ...commit, samples: samples.map(([name]) => name) });
  });
}
