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

async function reportsOf(run, request) {
  const [path, reports] = [process.env.ASSAY_REPORT, []];
  for await (const _ of run(request)) {
    reports.push(readFileSync(path, "utf8"));
    rmSync(path);
    if (request.bail && !JSON.parse(reports[reports.length - 1]).success) break;
  }
  return reports;
}

/**
 * `open` gives `run`, which runs a request's tests and yields each time that it has written a report, and `forget` if
 * the runner can be told that a file has changed. A request with `changed` is answered by whether it can.
 */
async function answer(open) {
  const channel = new Socket({ fd: 3 });
  const { run, forget } = await open({
    targets: words.slice(0, split),
    args: words.slice(split + 1),
    projectRequire: createRequire(resolve("package.json")),
  });
  for await (const line of createInterface({ input: channel })) {
    const request = JSON.parse(line);
    for (const path of request.changed ?? []) forget?.(resolve(process.env.ASSAY_TREE, path));
    channel.write(`${JSON.stringify(request.changed ? Boolean(forget) : await reportsOf(run, request))}\n`);
  }
}

exports.serve = (open) =>
  answer(open).catch((error) => {
    console.error(error);
    process.exit(1);
  });
