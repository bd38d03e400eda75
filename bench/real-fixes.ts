/**
 * Runs `assay check`, with no configuration, on a repository's latest commits that fix a bug and add a test;
 * then on each again with its source change taken out, which must not pass.
 *
 *   script/node bench/real-fixes.ts --repo DIR [--last N] [--commit SHA]… [--data DIR] [--out FILE]
 */
import { appendFileSync, copyFileSync, existsSync, mkdtempDisposableSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { belongsToTests } from "../gate/facts/roles.ts";
import { carryInlineTests } from "../gate/facts/test-code/inline.ts";
import { pathsOf } from "../gate/patch/lines.ts";
import { blocks, isUnchecked } from "../gate/schema/finding.ts";
import type { Change } from "../gate/schema/patch.ts";
import { readChanges } from "../sandbox/git/changes.ts";
import { type Commit, readCommits } from "../sandbox/git/history.ts";
import { LocalRepository } from "../sandbox/git/local.ts";
import { Repository } from "../sandbox/git/repository.ts";
import { type Checked, check } from "./assay.ts";
import { changesSourceAndAddsTests, saysItFixesABug, subjectOf } from "./tools/commits.ts";

const { values: options } = parseArgs({
  options: {
    repo: { type: "string", default: "." },
    last: { type: "string", default: "5" },
    commit: { type: "string", multiple: true },
    data: { type: "string" },
    out: { type: "string" },
  },
});

using scratch = mkdtempDisposableSync(join(tmpdir(), "assay-bench-"));
const local = await LocalRepository.find(options.repo);
// A clone with a steady name takes the extra commits, and lets one run use the caches of the last.
const data = options.data ?? scratch.path;
const clone = join(data, "clones", local.path.replaceAll("/", "-"));
const repository = await Repository.mirror(clone, clone);
writeFileSync(join(clone, "objects/info/alternates"), `${join(local.gitDirectory, "objects")}\n`);
const shallow = join(local.gitDirectory, "shallow");
if (existsSync(shallow)) copyFileSync(shallow, join(clone, "shallow"));

const starts = await Promise.all((options.commit ?? ["HEAD"]).map((name) => local.commitOf(name)));
const selection = options.commit ? ["--no-walk"] : ["--min-parents=1", "--max-parents=1"];
let left = options.commit?.length ?? Number(options.last);
for (const commit of await readCommits(repository, [...selection, ...starts])) {
  if (left === 0) break;
  const subject = subjectOf(commit.message);
  if (!options.commit && !saysItFixesABug(subject)) continue;
  const { changes } = await readChanges(repository, `${commit.commit}~`, commit.commit);
  if (!options.commit && !changesSourceAndAddsTests(changes)) continue;
  left--;
  const row = { commit: commit.commit.slice(0, 9), subject, ...(await measure(commit, changes)) };
  console.log(JSON.stringify(row));
  if (options.out) appendFileSync(options.out, `${JSON.stringify(row)}\n`);
}

async function measure({ commit, tree, message }: Commit, changes: Change[]) {
  const base = await repository.resolve(`${commit}~`);
  const inline = changes.flatMap(({ path, base, head }) =>
    base && head && path.endsWith(".rs") && !belongsToTests(head) ? [[path, carryInlineTests(base, head)]] : [],
  );
  const take = changes.flatMap(pathsOf).filter((path) => belongsToTests({ path }));
  const testsOnly = await repository.mixTree(base.tree, tree, {
    start: "base",
    take,
    write: Object.fromEntries(inline),
    files: null,
  });

  const description = join(scratch.path, "description.md");
  writeFileSync(description, message);
  const common = ["--repo", repository.directory, "--base", base.commit, "--description", description];
  const checkHead = async (head: string) => summary(await check([...common, "--head", head, "--data", data]));
  return {
    fix: await checkHead(commit),
    withoutSource: await checkHead(await repository.commitTree(testsOnly, base.commit, message)),
  };
}

function summary({ verdict, findings, tests, seconds }: Checked) {
  const holds = findings.filter(blocks);
  return {
    verdict,
    unchecked: holds.some(isUnchecked),
    fixed: tests?.fixed.length ?? 0,
    rules: [...new Set(holds.map(({ rule }) => rule))],
    why: holds[0]?.message.slice(0, 400),
    seconds: Math.round(seconds),
  };
}
