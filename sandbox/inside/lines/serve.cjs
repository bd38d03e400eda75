// What the runners that are kept warm share. They are started as `node SERVER TARGETS... -- ARGUMENTS...`.
const { readFileSync, rmSync } = require("node:fs");
const { createRequire } = require("node:module");
const { Socket } = require("node:net");
const { resolve } = require("node:path");
const { createInterface } = require("node:readline");

// A test script may set $NODE_OPTIONS for itself.
require("./preload.cjs");

const words = process.argv.slice(2);
const split = words.indexOf("--");

/** `open` gives a generator that runs a request's tests, and yields each time that it has written a report. */
async function answer(open) {
  const channel = new Socket({ fd: 3 });
  const report = process.env.ASSAY_REPORT;
  const run = await open({
    targets: words.slice(0, split),
    args: words.slice(split + 1),
    projectRequire: createRequire(resolve("package.json")),
  });
  for await (const line of createInterface({ input: channel })) {
    const request = JSON.parse(line);
    const reports = [];
    // An empty request only asks whether the runner has started.
    for await (const _ of request ? run(request) : []) {
      reports.push(readFileSync(report, "utf8"));
      rmSync(report);
      if (request.bail && !JSON.parse(reports[reports.length - 1]).success) break;
    }
    channel.write(`${JSON.stringify(reports)}\n`);
  }
}

exports.serve = (open) =>
  answer(open).catch((error) => {
    console.error(error);
    process.exit(1);
  });
