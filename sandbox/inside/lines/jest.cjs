// Keeps Jest warm. Each run still gives each file fresh modules.
const { serve } = require("./serve.cjs");

serve(({ targets, args, projectRequire }) => {
  const jest = projectRequire("jest");
  // Jest's own bail would end the process.
  const start = (...more) => jest.run([...more, ...args, "--bail=0", "--forceExit=false"]);
  async function* run({ files, pattern, bail }) {
    const filter = pattern ? [`--testNamePattern=${pattern}`] : [];
    if (!files) return yield start(...targets, ...filter);
    for (const batch of bail ? files.map((file) => [file]) : [files])
      yield start(...batch.map((file) => `./${file}`), "--runTestsByPath", "--runInBand", ...filter);
  }
  return { run };
});
