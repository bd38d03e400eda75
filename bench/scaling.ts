// Time and peak memory of `assay scan`, as a whole process, as a diff grows: `node bench/scaling.ts`.
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { execa } from "execa";
import * as z from "zod";
import { Finding } from "../gate/schema/finding.ts";
import { LIMITS } from "../gate/schema/patch.ts";
import { ASSAY } from "./assay.ts";

type Files = Record<string, string>;
interface Patch {
  base: Files;
  head: Files;
  description?: string;
}

const repeat = <Item>(count: number, item: (index: number) => Item): Item[] =>
  Array.from({ length: count }, (_, index) => item(index));

const functions = (count: number, step: number, prefix = "scale"): string =>
  repeat(
    count,
    (n) => `export function ${prefix}${n}(size) {\n  const side = size * ${n} + ${step};\n  return side;\n}\n\n`,
  ).join("");
const tests = (count: number, step: number): string =>
  repeat(
    count,
    (n) =>
      `test("scales by ${n}", () => {\n  const side = scale${n}(${step});\n  expect(side).toBe(${n * step});\n});\n\n`,
  ).join("");

/** A usual diff rewrites 20 functions or tests and adds as many: about 150 lines. */
const USUAL = 20;
const SHAPES: Record<string, (times: number) => Patch> = {
  "Many files": (times) => {
    const files = (count: number, step: number): Files =>
      Object.fromEntries(repeat(5 * times, (n) => [`src/part${n}.js`, functions(count, step, `part${n}_`)]));
    return { base: files(USUAL / 5, 1), head: files((2 * USUAL) / 5, 2) };
  },
  "One source file": (times) => ({
    base: { "src/scale.js": functions(USUAL * times, 1) },
    head: { "src/scale.js": functions(2 * USUAL * times, 2) },
  }),
  "One test file": (times) => ({
    base: { "test/scale.test.js": tests(USUAL * times, 1) },
    head: { "test/scale.test.js": tests(2 * USUAL * times, 2) },
  }),
};

const PAST_LIMITS: Record<string, () => Patch> = {
  Files: () => ({ base: {}, head: Object.fromEntries(repeat(LIMITS.files + 1, (n) => [`src/${n}.js`, "run();\n"])) }),
  Diff: () => ({ base: {}, head: { "src/run.js": "run(1);\n".repeat(LIMITS.diffBytes / 8 + 1) } }),
  Description: () => ({ base: {}, head: { "src/run.js": "run();\n" }, description: "a".repeat(LIMITS.textBytes + 1) }),
};

const REPORT_USAGE = `--import=data:text/javascript,${encodeURIComponent(
  'process.on("exit", () => console.error(JSON.stringify(process.resourceUsage())))',
)}`;
const Usage = z.object({ maxRSS: z.number(), userCPUTime: z.number(), systemCPUTime: z.number() });
const Scanned = z.object({ findings: z.array(Finding) });

async function commit(folder: string, files: Files): Promise<void> {
  for (const [path, text] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), text);
  }
  const identity = ["-c", "user.name=Bench", "-c", "user.email=bench@example.invalid"];
  await execa("git", ["-C", folder, "add", "-A"]);
  await execa("git", ["-C", folder, ...identity, "commit", "-q", "--allow-empty", "-m", "Change the scale"]);
}

async function measure(label: string, { base, head, description = "" }: Patch): Promise<void> {
  const folder = mkdtempSync(join(tmpdir(), "assay-scaling-"));
  try {
    await execa("git", ["init", "-q", folder]);
    await commit(folder, base);
    await commit(folder, head);
    const text = join(folder, ".git/description");
    writeFileSync(text, description);
    const args = ["scan", "--repo", folder, "--base", "HEAD~", "--description", text, "--json"];
    const { stdout, stderr, durationMs } = await execa(ASSAY, args, {
      reject: false,
      env: { NODE_OPTIONS: REPORT_USAGE },
    });
    const usage = Usage.parse(JSON.parse(stderr.split("\n").at(-1) ?? ""));
    const unchecked = Scanned.parse(JSON.parse(stdout)).findings.find(({ rule }) => rule.endsWith("/unchecked"));
    const seconds = [durationMs / 1e3, (usage.userCPUTime + usage.systemCPUTime) / 1e6].map((each) => each.toFixed(2));
    console.log(
      `| ${[label, ...seconds, Math.round(usage.maxRSS / 1024), unchecked?.message ?? "Read whole"].join(" | ")} |`,
    );
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}

await execa(ASSAY, ["--help"]);
console.log("| Diff | Seconds | CPU seconds | Peak MB | Answer |\n|---|---|---|---|---|");
for (const [shape, patchOf] of Object.entries(SHAPES)) {
  for (const times of [1, 10, 100]) await measure(`${shape}, ${times}×`, patchOf(times));
}
for (const [limit, patchOf] of Object.entries(PAST_LIMITS))
  await measure(`Past the limit: ${limit.toLowerCase()}`, patchOf());
