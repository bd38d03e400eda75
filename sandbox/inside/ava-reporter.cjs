// Starts the project's AVA and records its events. Its TAP does not say which file a test is in, and it takes no reporter.
const { fork } = require("node:child_process");
const { existsSync, readFileSync, writeFileSync } = require("node:fs");
const { createRequire } = require("node:module");
const { join } = require("node:path");

const { ASSAY_REPORT, ASSAY_SUBSET, ...env } = process.env;
/** Each of these has some versions of AVA send their events to the parent process. */
const SEND_EVENTS = {
  TEST_AVA: "true",
  AVA_EMIT_RUN_STATUS_OVER_IPC: "I'll find a payphone baby / Take some time to talk to you",
};

const folder = createRequire(join(process.cwd(), "package.json"))
  .resolve.paths("ava")
  .map((modules) => join(modules, "ava"))
  .find(existsSync);
if (!folder) throw new Error("AVA is not installed.");
const { bin } = JSON.parse(readFileSync(join(folder, "package.json"), "utf8"));

function messageOf(error) {
  const details = (error.formattedDetails ?? error.values ?? []).flatMap(({ label, formatted }) => [label, formatted]);
  const summary = error.name && `${error.name}: ${error.message}`;
  return [summary, ...details, error.formattedError ?? error.formatted].filter(Boolean).join("\n");
}

const events = [];
fork(join(folder, bin.ava ?? bin), process.argv.slice(2), {
  env: { ...env, ...SEND_EVENTS },
  serialization: "advanced",
})
  .on("message", ({ type, testFile, title, skip, todo, knownFailing, err }) => {
    const isOff = Boolean(skip || todo || knownFailing);
    events.push({ type, file: testFile, title, isOff, message: err ? messageOf(err) : undefined });
  })
  .on("close", (code) => {
    // A subset may hold only files that AVA's settings leave out.
    if (code !== null && (events.length > 0 || ASSAY_SUBSET)) writeFileSync(ASSAY_REPORT, JSON.stringify(events));
    process.exitCode = code ?? 1;
  });
