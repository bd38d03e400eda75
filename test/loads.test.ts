import { globSync } from "node:fs";
import { join } from "node:path";
import { execa } from "execa";
import { expect, test } from "vitest";

const ROOT = join(import.meta.dirname, "..");
const RUNS_WHEN_LOADED = ["**/start.ts", "**/main.ts"];

// Vitest's loader accepts imports from CommonJS that Node's refuses.
test("every source file loads under Node itself", async () => {
  const files = globSync("{gate,sandbox,worker,src}/**/*.ts", { cwd: ROOT, exclude: RUNS_WHEN_LOADED });
  const script = files.map((file) => `import "./${file}";`).join("\n");
  const { stderr, exitCode } = await execa(process.execPath, ["--input-type=module"], {
    cwd: ROOT,
    input: script,
    reject: false,
  });
  expect(files.length).toBeGreaterThan(100);
  expect({ stderr, exitCode }).toEqual({ stderr: "", exitCode: 0 });
});
