import { writeFileSync } from "node:fs";
import { join } from "node:path";
import * as z from "zod";
import { Finding } from "../../gate/schema/finding.ts";
import { commit, createRepository } from "../tools/repository.ts";
import { timeCommand } from "./command.ts";
import { type Files, functions, repeat, sourceFiles } from "./generated.ts";
import { type Ladder, type Sample, typical } from "./ladder.ts";

export interface Patch {
  base: Files;
  head: Files;
  description?: string;
}

const Scanned = z.object({ findings: z.array(Finding) });

/** `unread` says why, where the patch was not read whole. */
export async function timeScan(patch: Patch, folder: string): Promise<Sample & { unread?: string }> {
  const [repo, description] = [join(folder, "repo"), join(folder, "description")];
  await createRepository(repo, patch.base);
  await commit(repo, patch.head, "Change the scale");
  writeFileSync(description, patch.description ?? "");
  const args = ["scan", "--repo", repo, "--base", "HEAD~", "--description", description];
  const { answer, ...sample } = await typical(() => timeCommand(args, Scanned));
  return { ...sample, unread: answer.findings.find(({ rule }) => rule.endsWith("/unchecked"))?.message };
}

const tests = (count: number, step: number): string =>
  repeat(
    count,
    (n) =>
      `test("scales by ${n}", () => {\n  const side = scale${n}(${step});\n  expect(side).toBe(${n * step});\n});\n\n`,
  ).join("");

/** Each rewrites 20 functions or tests and adds as many: about 150 lines. */
const SHAPES: Record<string, (times: number) => Patch> = {
  "5 changed files": (times) => ({ base: sourceFiles(5 * times, 4), head: sourceFiles(5 * times, 8, 2) }),
  "40 changed functions in one file": (times) => ({
    base: { "src/scale.js": functions(20 * times, 1) },
    head: { "src/scale.js": functions(40 * times, 2) },
  }),
  "40 changed tests in one file": (times) => ({
    base: { "test/scale.test.js": tests(20 * times, 1) },
    head: { "test/scale.test.js": tests(40 * times, 2) },
  }),
};

export const scan: Ladder[] = Object.entries(SHAPES).map(([input, patchOf]) => ({
  interfaces: ["`scan`"],
  input,
  async sample(times, folder) {
    const sample = await timeScan(patchOf(times), folder);
    if (sample.unread) throw new Error(sample.unread);
    return [sample];
  },
}));
