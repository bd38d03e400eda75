import { readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { build } from "esbuild";
import { expect, test, vi } from "vitest";
import { CounterproofPanel } from "../../src/web/counterproof.ts";
import { textOf } from "../support/listed-tasks.ts";
import { scratchFolder } from "../support/repository.ts";

const markupOf = (panel) => String(panel.page("token").body);

async function finished(panel) {
  await vi.waitUntil(() => !markupOf(panel).includes("data-live"), { timeout: 170_000, interval: 100 });
  return textOf(markupOf(panel));
}

test("one run at a time shows its progress, then the wrong passes by name beside the whole gate's", async () => {
  const data = scratchFolder();
  const panel = new CounterproofPanel(data);
  expect(markupOf(panel).match(/name="csrf" value="token"/g)).toHaveLength(2);
  expect(markupOf(panel)).not.toMatch(/data-live|disabled|wrongly/);

  panel.start("claims");
  panel.start("tests");
  expect(markupOf(panel)).toMatch(/data-live="\/counterproof"[\s\S]*<button disabled[\s\S]*Without claims/);
  const text = await finished(panel);
  expect(text).toContain("Gate on 0 of 12 planted defects wrongly passed 0 of 4 clean controls wrongly held");
  expect(text).toMatch(/Without claims 2 of 12 .* passed claims\/fabricated#1@\w+ claims\/test-count#1@\w+ 0 of 4/);

  panel.start(null);
  expect(await finished(panel)).toMatch(/Gate on 0 of 12 .* Not part of this run/);
  expect(readdirSync(data)).toEqual(["counterproof"]);
});

test("a run that fails shows its real error and no figure, and another can start", async () => {
  const data = scratchFolder();
  writeFileSync(join(data, "counterproof"), "a file where its folder belongs");
  const panel = new CounterproofPanel(data);
  panel.start(null);
  const text = await finished(panel);
  expect(text).toMatch(/The run failed: .*(ENOTDIR|EEXIST)/);
  expect(text).not.toContain("wrongly");
  expect(markupOf(panel)).not.toContain("disabled");
});

test("the panel can load nothing that opens a trail, moves a task or issues a permit", async () => {
  const settings = {
    bundle: true,
    packages: "external",
    platform: "node",
    format: "esm",
    metafile: true,
    write: false,
  };
  const absWorkingDir = join(import.meta.dirname, "../..");
  const { metafile } = await build({ ...settings, absWorkingDir, entryPoints: ["src/web/counterproof.ts"] });
  const reach = Object.keys(metafile.inputs);
  expect(reach).toContain("src/eval/slice.ts");
  expect(reach.filter((path) => /trail\/(open|.*-store)|supervisor\/supervisor|permit|src\/github/.test(path))).toEqual(
    [],
  );
});
