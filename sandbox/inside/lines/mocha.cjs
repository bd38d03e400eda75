// Keeps Mocha warm. Each run loads every other module afresh. Where that cannot be done, this program ends.
const { existsSync } = require("node:fs");
const { dirname, resolve } = require("node:path");
const { checkpoint } = require("./restore.cjs");
const { serve } = require("./serve.cjs");

const NEED_A_PROCESS = ["node-option", "loader", "experimental-loader", "import", "compilers", "opts"];

serve(({ targets, args, projectRequire }) => {
  const Mocha = projectRequire("mocha");
  const collectFiles = projectRequire("mocha/lib/cli/collect-files");
  const options = projectRequire("mocha/lib/cli/options").loadOptions([...args, ...targets]);
  if (NEED_A_PROCESS.some((name) => options[name])) throw new Error("Mocha's settings need a process for each run.");
  const reporter = require("../mocha-reporter.cjs");
  const { _: spec, extension, ignore = [], file = [], recursive = false, sort = false } = options;
  const found = collectFiles({ spec: spec.length > 0 ? spec : ["test"], extension, ignore, file, recursive, sort });
  const restore = checkpoint([dirname(projectRequire.resolve("mocha/package.json")), dirname(__dirname)]);

  function setUp() {
    for (const name of options.require ?? []) {
      const exported = projectRequire(existsSync(name) || existsSync(`${name}.js`) ? resolve(name) : name);
      if (Object.keys(exported ?? {}).some((key) => key.startsWith("mocha")))
        throw new Error(`${name} is a plugin, and needs a process for each run.`);
    }
  }

  async function* run({ files, names, bail }) {
    const choice = { ASSAY_NAMES: names ?? "", ASSAY_BAIL: bail ? "1" : "" };
    Object.assign(process.env, { ASSAY_FILES: JSON.stringify(files ?? []), ...choice });
    reporter.reset();
    setUp();
    const mocha = new Mocha({ ...options, reporter });
    mocha.files = found.files ?? found;
    const runner = await new Promise((done) => {
      const started = mocha.run(() => done(started));
    });
    runner.writeReport();
    mocha.dispose();
    await restore();
    yield;
  }
  // There is nothing to forget, since each run reads the files again.
  return { run, forget() {} };
});
