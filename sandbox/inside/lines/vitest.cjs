// Keeps Vitest warm. Each run still gives each file a fresh worker.
const { dirname, join } = require("node:path");
const { pathToFileURL } = require("node:url");
const { serve } = require("./serve.cjs");

serve(async ({ targets, args, projectRequire }) => {
  Object.assign(process.env, { TEST: "true", VITEST: "true", NODE_ENV: process.env.NODE_ENV ?? "test" });
  const folder = dirname(projectRequire.resolve("vitest/package.json"));
  const { createVitest, parseCLI } = await import(pathToFileURL(join(folder, "dist/node.js")));
  const { options } = parseCLI(["vitest", ...args]);
  const vitest = await createVitest("test", { ...options, watch: false, isolate: true });
  const ownPattern = vitest.config.testNamePattern;
  // Types notice no wrong value, so a program that finds no fault stands in for the compiler.
  for (const { config } of vitest.projects) config.typecheck.checker = "true";
  const forget = vitest.invalidateFile?.bind(vitest);
  async function* run({ files, pattern, bail }) {
    for (const { config } of [vitest, ...vitest.projects])
      Object.assign(config, { testNamePattern: pattern ? new RegExp(pattern) : ownPattern, bail: bail ? 1 : 0 });
    // Some versions report every file that they have ever run.
    vitest.state.filesMap.clear();
    yield vitest.start(files ? files.map((file) => `./${file}`) : targets);
  }
  return { run, forget };
});
