import { join } from "node:path/posix";
import { readAll } from "../../checks/affected.ts";
import { quote, unquote } from "../../ecosystems/shell.ts";
import { isInside, type TreeView } from "../../tree-view.ts";
import { valuesOf } from "../tasks/task.ts";
import { type Candidate, folderOf } from "./choice.ts";
import type { Variables } from "./jobs.ts";

/** What CI's command adds to the runner's usual one. Nothing that leaves a test out is taken. */
export interface Options {
  env: Variables;
  /** Takes the place of the usual command. */
  command?: string;
}

/** Tags and features for tests that need more than a sandbox has. */
const NEEDS_MORE = /integration|e2e|acceptance|live|network|docker|slow|nightly|unstable/i;
/** In pytest's settings. */
const CHOOSES_TESTS = /testpaths|norecursedirs|--ignore|--deselect|[\s"'=]-[mk]\b/;

const argumentsOf = ({ words, call }: Candidate): string[] => [
  ...(words ?? []).slice(1).map(unquote),
  ...`${call.env.PYTEST_ADDOPTS ?? ""} ${call.env.GOFLAGS ?? ""}`.split(" "),
];

/** The values of an option that most calls give. */
function agreed(calls: Candidate[], option: RegExp, separator = /\n/): string[] {
  const [first = [], ...others] = calls.map((each) =>
    valuesOf(argumentsOf(each), option).flatMap((value) => value.split(separator)),
  );
  return first.filter(
    (value) =>
      /^[\w.:/=-]+$/.test(value) && 2 * (1 + others.filter((each) => each.includes(value)).length) > calls.length,
  );
}

async function sourceOf(tree: TreeView, root: string, ending: string, holding: string): Promise<string[]> {
  const paths = [...((await tree.search?.(holding)) ?? tree.files.keys())].filter(
    (path) => path.endsWith(ending) && isInside(root, path) && !/(^|\/)vendor\//.test(path),
  );
  return (await readAll(tree, paths)).map(({ text }) => text);
}

async function pythonOptions(tree: TreeView, best: Candidate, calls: Candidate[]): Promise<Options> {
  const [settings] = agreed([best], /^--(ds|settings)$/);
  const files = agreed(calls, /^(-c|--config-file)$/).map((file) => join(folderOf(best.call), file));
  const whole = (await readAll(tree, files)).filter(({ text }) => text && !CHOOSES_TESTS.test(text));
  const options = [
    ...whole.map(({ path }) => `-c "$ASSAY_TREE/${path}"`),
    ...agreed(calls, /^--import-mode$/).map((mode) => `--import-mode=${mode}`),
    ...agreed(calls, /^--asyncio-mode$/).map((mode) => `-o asyncio_mode=${mode}`),
    ...agreed(calls, /^(-o|--override-ini)$/)
      .filter((setting) => /^(pythonpath|asyncio_mode)=/.test(setting))
      .map((setting) => `-o ${setting}`),
  ];
  const env = {
    ...(settings && { DJANGO_SETTINGS_MODULE: settings }),
    ...(options.length > 0 && { PYTEST_ADDOPTS: options.join(" ") }),
  };
  return { env };
}

/** A tag that some file is built without would leave that file out. */
async function goOptions(tree: TreeView, root: string, calls: Candidate[]): Promise<Options> {
  const asked = agreed(calls, /^--?tags$/, /[, ]/).filter((tag) => !NEEDS_MORE.test(tag));
  const texts = (await Promise.all(asked.map((tag) => sourceOf(tree, root, ".go", tag)))).flat();
  const negating = texts.flatMap((text) => text.match(/^\/\/(go:build| \+build) .*/gm) ?? []);
  const tags = asked.filter(
    (tag) => !negating.some((line) => line.includes(`!${tag}`) || (line.includes("!(") && line.includes(tag))),
  );
  return { env: tags.length > 0 ? { GOFLAGS: `-tags=${tags.join(",")}` } : {} };
}

/** Likewise for features, which may also need a system library or a nightly compiler. */
async function cargoOptions(tree: TreeView, root: string, best: Candidate, calls: Candidate[]): Promise<Options> {
  const hasAll = calls.every((each) => argumentsOf(each).includes("--all-features"));
  const features = agreed(calls, /^(--features|-F)$/, /[, ]/).filter((each) => !NEEDS_MORE.test(each));
  const setUp = JSON.stringify([best.job.steps, best.words]);
  if ((!hasAll && features.length === 0) || /\bapt\b|nightly/.test(setUp) || folderOf(best.call) !== root)
    return { env: {} };
  const negated = (await sourceOf(tree, root, ".rs", "not(")).flatMap(
    (text) => text.match(/\bnot\([^\]]*\bfeature\b[^\]]*/g) ?? [],
  );
  if (negated.some((condition) => hasAll || features.some((each) => condition.includes(`"${each}"`))))
    return { env: {} };
  const option = hasAll ? "--all-features" : `--features ${quote(features.join(","))}`;
  return { env: {}, command: `cargo test --workspace ${option}` };
}

export async function optionsOf(tree: TreeView, root: string, best: Candidate, all: Candidate[]): Promise<Options> {
  const [program = ""] = best.words ?? [];
  const calls = all.filter(({ words }) => words);
  if (/^(go|gotestsum)$/.test(program)) return goOptions(tree, root, calls);
  if (program === "cargo") return cargoOptions(tree, root, best, calls);
  return /py\.?test$|manage\.py$|^django/.test(program) ? pythonOptions(tree, best, calls) : { env: {} };
}
