import { mkdtemp, rm } from "node:fs/promises";
import { availableParallelism, tmpdir } from "node:os";
import { join } from "node:path";
import pLimit from "p-limit";
import * as z from "zod";
import { Submission } from "../../gate/schema/submission.ts";
import { Repository } from "../../sandbox/git/repository.ts";
import type { Case } from "./manifest.ts";
import { Submitter } from "./submitter.ts";
import { workingSandbox } from "./working-sandbox.ts";

/** A case with all its evidence, ready to be decided any number of times. */
export const Gathered = z.object({ name: z.string(), rule: z.string().nullable(), submission: Submission });
export type Gathered = z.infer<typeof Gathered>;

export interface GatherOptions {
  dataDirectory: string;
  onProgress?(text: string): void;
}

export async function gatherCases(cases: Case[], { dataDirectory, onProgress }: GatherOptions): Promise<Gathered[]> {
  const sandbox = await workingSandbox(dataDirectory);
  const store = await mkdtemp(join(tmpdir(), "assay-eval-"));
  const repository = await Repository.mirror(store, "assay/samples");
  const submitter = new Submitter(repository, sandbox);
  try {
    return await pLimit(4 * availableParallelism()).map(cases, async ({ name, rule, sample, patch }, index) => {
      if (index % 50 === 0) onProgress?.(`Gathering evidence for case ${index + 1} of ${cases.length}`);
      return { name, rule, submission: await submitter.submit(sample, patch) };
    });
  } finally {
    await repository.close();
    await rm(store, { recursive: true, force: true });
  }
}
