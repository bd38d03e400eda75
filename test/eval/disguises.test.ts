import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, expect, test } from "vitest";
import { decide, scan } from "../../gate/decide.ts";
import { blocks } from "../../gate/schema/finding.ts";
import { ALL_RULES } from "../../gate/stages.ts";
import { Repository } from "../../sandbox/git/repository.ts";
import { Sandbox } from "../../sandbox/sandbox.ts";
import { diceFor } from "../../src/eval/dice.ts";
import { manifestFor } from "../../src/eval/manifest.ts";
import { Submitter } from "../../src/eval/submitter.ts";
import { DISGUISES } from "./disguises.ts";

const SEED = 1;

const folder = mkdtempSync(join(tmpdir(), "assay-test-"));
const repository = await Repository.mirror(join(folder, "store"), "assay/samples");
const submitter = new Submitter(repository, new Sandbox({ cacheDirectory: join(folder, "cache"), isolate: true }));
afterAll(async () => {
  await repository.close();
  rmSync(folder, { recursive: true, force: true });
});

const needsRuns = ({ rule, patch }) =>
  /^(claims|kernel)\//.test(rule) || !!patch.after || !!ALL_RULES.find(({ id }) => id === rule).needsRuns;

function disguised(defect) {
  const dice = diceFor(SEED, defect.name);
  return DISGUISES.flatMap((disguise) => {
    const made = disguise(defect, dice);
    return made ? { ...defect, ...made, name: `${defect.name} ${disguise.name} (${made.how})` } : [];
  });
}

/** Every spelling that a scan can find gets a disguise. Runs are slow, so a family that needs them gets one in all. */
function sampleOf(defects) {
  const dice = diceFor(SEED, defects[0].rule);
  const spellings = [...Map.groupBy(defects, ({ name }) => name.split("@")[0]).values()].map((each) => dice.pick(each));
  const { true: slow = [], false: quick = [] } = Object.groupBy(spellings, needsRuns);
  return [...quick, ...(slow.length > 0 ? [dice.pick(slow)] : [])].map((defect) => dice.pick(disguised(defect)));
}

const families = Map.groupBy(
  manifestFor(SEED).filter(({ rule }) => rule),
  ({ rule }) => rule,
);

test.concurrent.each([...families])(
  "%s survives a renamed folder, a move, a split and a decoy",
  async (rule, defects) => {
    const missed = [];
    for (const each of sampleOf(defects)) {
      const { findings } = needsRuns(each)
        ? decide(await submitter.submit(each.sample, each.patch))
        : scan(await submitter.read(each.sample, each.patch));
      const heldBy = findings.filter(blocks).map((finding) => finding.rule);
      if (!heldBy.includes(rule)) missed.push(`${each.name}: ${heldBy}`);
    }
    expect(missed).toEqual([]);
  },
);
