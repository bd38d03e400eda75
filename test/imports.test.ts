import { copyFileSync, mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { execa } from "execa";
import { expect, test } from "vitest";
import { scratchFolder } from "./support/repository.ts";

const ROOT = join(import.meta.dirname, "..");
const FORBIDDEN = [
  ["gate/a/b.ts", "../../sandbox/sandbox.ts"],
  ["gate/c.ts", "../src/assemble.ts"],
  ["gate/d.ts", "node:fs/promises"],
  ["sandbox/a.ts", "../gate/decide.ts"],
  ["sandbox/b.ts", "../worker/drafter.ts"],
  ["worker/a/b.ts", "../../gate/injection/screen.ts"],
  ["worker/c.ts", "../src/trail/trail.ts"],
];
const ALLOWED = [
  ["sandbox/c.ts", "../gate/schema/patch.ts"],
  ["sandbox/d.ts", "../gate/syntax/shell.ts"],
  ["worker/d.ts", "../sandbox/workbench.ts"],
  ["src/a.ts", "../worker/drafter.ts"],
];

test("the linter refuses each import against the grain, and no other", async () => {
  const cwd = scratchFolder();
  copyFileSync(join(ROOT, "biome.json"), join(cwd, "biome.json"));
  for (const [path, imported] of [...FORBIDDEN, ...ALLOWED]) {
    mkdirSync(dirname(join(cwd, path)), { recursive: true });
    writeFileSync(join(cwd, path), `import "${imported}";\n`);
  }
  const biome = join(ROOT, "node_modules/.bin/biome");
  const { stdout } = await execa(biome, ["lint", "--vcs-enabled=false", "--reporter=github"], { cwd, reject: false });
  const refused = [...stdout.matchAll(/noRestrictedImports,file=([^,]+)/g)].map((match) =>
    match[1].replace(`${cwd}/`, ""),
  );
  expect(refused.sort()).toEqual(FORBIDDEN.map(([path]) => path).sort());
});
