import { globSync } from "node:fs";
import { join } from "node:path";
import { build } from "esbuild";
import { expect, test } from "vitest";

const ROOT = join(import.meta.dirname, "../..");
const SWITCH = "gate/counterproof.ts";

/** Every file of ours that these can load, lazily or not. */
async function reachOf(...patterns) {
  const settings = { bundle: true, packages: "external", platform: "node", format: "esm", outdir: "unused" };
  const entryPoints = globSync(patterns, { cwd: ROOT });
  const { metafile } = await build({ ...settings, absWorkingDir: ROOT, entryPoints, metafile: true, write: false });
  return Object.keys(metafile.inputs);
}

test("nothing that decides or publishes a task can load the switch", async () => {
  const reach = await reachOf("src/supervisor/*.ts", "src/assemble.ts", "src/github/publish.ts");
  expect(reach).toContain("gate/permit.ts");
  expect(reach).not.toContain(SWITCH);
});

test("the counterproof loads the switch, and not the permit", async () => {
  const reach = await reachOf("src/eval/slice.ts");
  expect(reach).toContain(SWITCH);
  expect(reach).not.toContain("gate/permit.ts");
});
