import { existsSync, mkdirSync, readdirSync, rmSync, symlinkSync, utimesSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { LayerCache } from "../../sandbox/dependencies/cache.ts";
import { findProgram } from "../../sandbox/ecosystems/programs.ts";
import { installs } from "../../src/doctor/checks/installs.ts";
import { scratchFolder } from "../support/repository.ts";
import { manifest, nodeTests, sandboxed } from "./gathering.ts";
import { privateRegistry } from "./registry.ts";

const needing = (version) => manifest({ dependencies: { "sample-a": version, "sample-b": "1.0.0" } });
const PROJECT = {
  "package.json": needing("1.0.0"),
  "test/a.test.js": nodeTests(`import version from "sample-a";
    import { writeFileSync } from "node:fs";
    test(version, () => writeFileSync("node_modules/sample-a/index.js", "module.exports = 'overwritten'"));`),
};
const versionSeen = (run) => run.trouble?.error ?? run.tests[0].title;

test.each([true, false])("caches only the base's install, and no run changes it (isolate: %s)", async (isolate) => {
  const { env, downloads } = await privateRegistry();
  const { suite, cacheDirectory } = await sandboxed(PROJECT, { env, isolate });
  const upgrade = await suite({ "package.json": needing("2.0.0") });
  expect([upgrade.base[0], upgrade.head[0]].map(versionSeen)).toEqual(["1.0.0", "2.0.0"]);
  expect(versionSeen((await suite({ "a.js": "" })).head[0])).toBe("1.0.0");
  expect(downloads.sort()).toEqual(["sample-a@1.0.0", "sample-a@2.0.0", "sample-b@1.0.0"]);
  expect(readdirSync(join(cacheDirectory, "dependencies"))).toHaveLength(1);
});

test.each([true, false])("a workbench has the dependencies, and its tree does not (isolate: %s)", async (isolate) => {
  const { env } = await privateRegistry();
  const { workbench, base } = await sandboxed(PROJECT, { env, isolate });
  const bench = await workbench();
  expect((await bench.shell(bench.testCommand)).exitCode).toBe(0);
  expect(await bench.captureTree()).toBe(base.tree);
  expect((await bench.shell("cat node_modules/sample-a/index.js")).output).toContain("overwritten");
});

test("copies the dependencies where bubblewrap has no overlays", async () => {
  const { env } = await privateRegistry();
  const folder = scratchFolder();
  const older = `#!/bin/sh\ncase "$*" in *--overlay-src*) exit 1;; esac\nexec ${findProgram("bwrap", process.env)} "$@"`;
  writeFileSync(join(folder, "bwrap"), older, { mode: 0o755 });
  const { suite } = await sandboxed(PROJECT, { env: { ...env, PATH: `${folder}:${process.env.PATH}` } });
  const { base, head } = await suite({ "a.js": "" });
  expect([base[0], head[0]].map(versionSeen)).toEqual(["1.0.0", "1.0.0"]);
});

test.each([
  ["a deleted file", (layer) => rmSync(join(layer, "tree/node_modules/sample-a/index.js"))],
  [
    "a file of the same size with other content",
    (layer) => writeFileSync(join(layer, "tree/node_modules/sample-a/index.js"), 'module.exports = "6.6.6";'),
  ],
  ["a deleted record of its contents", (layer) => rmSync(join(layer, "contents.json"))],
])("an install with %s is reported and made again, with the base's run", async (_name, damage) => {
  const { env } = await privateRegistry();
  const { suite, cacheDirectory } = await sandboxed(PROJECT, { env });
  const dataDirectory = scratchFolder();
  symlinkSync(cacheDirectory, join(dataDirectory, "cache"));
  const diagnosis = () => installs.observe({ dataDirectory, env: {} });
  await suite({ "a.js": "" });
  const [key] = readdirSync(join(cacheDirectory, "dependencies"));
  damage(join(cacheDirectory, "dependencies", key));
  expect(await diagnosis()).toMatchObject({ status: "wrong", detail: expect.stringContaining(key) });

  const { base, head } = await suite({ "b.js": "" });
  expect([base[0].cached, versionSeen(base[0]), versionSeen(head[0])]).toEqual([false, "1.0.0", "1.0.0"]);
  expect(await diagnosis()).toEqual({ status: "ok", detail: "1 install, intact" });
  expect((await suite({ "c.js": "" })).base[0].cached).toBe(true);
});

test("an install never sees the mirror's login", async () => {
  const { env, token } = await privateRegistry();
  const setup = "npm view sample-a@2.0.0 version; env | grep -i -e registry -e login -e userconfig; exit 1";
  const { trouble } = (await (await sandboxed(PROJECT, { env, policy: { tests: { setup } } })).suite({ "a.js": "" }))
    .head[0];
  expect(trouble.error).toContain("2.0.0");
  expect(trouble.error).not.toContain(token);
});

test("the cache drops its least recently used layers", async () => {
  const folder = scratchFolder();
  const cache = new LayerCache(folder, 100);
  for (const [key, hoursOld] of [
    ["oldest", 9],
    ["older", 5],
    ["new", 0],
  ]) {
    const source = join(scratchFolder(), "layer");
    const contents = { added: [], megabytes: 40 };
    mkdirSync(source);
    writeFileSync(join(source, "contents.json"), JSON.stringify(contents));
    const used = new Date(Date.now() - hoursOld * 3_600_000);
    utimesSync((await cache.put(key, { folder: source, ...contents })).folder, used, used);
  }
  expect(["oldest", "older", "new"].map((key) => existsSync(join(folder, key)))).toEqual([false, true, true]);
});

test("a scope's mirror outranks the address in the project's .npmrc", async () => {
  const { env, downloads } = await privateRegistry("@sample:registry");
  const files = {
    "package.json": manifest({ dependencies: { "@sample/a": "1.0.0" } }),
    ".npmrc": "@sample:registry=https://registry.example.invalid/",
  };
  await (await sandboxed(files, { env })).workbench();
  expect(downloads).toEqual(["@sample/a@1.0.0"]);
});
