import { randomInt } from "node:crypto";
import { constants, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { findProgram } from "../../sandbox/ecosystems/programs.ts";
import { Jail } from "../../sandbox/isolation/jail.ts";
import { probeBubblewrap } from "../../sandbox/isolation/probe.ts";
import { Workspace } from "../../sandbox/isolation/workspace.ts";
import { timeLimit } from "../../sandbox/job.ts";
import { limitsFrom } from "../../sandbox/limits.ts";
import { INSIDE_FILES, OWN_ROOT } from "../../sandbox/own-files.ts";
import { Sandbox } from "../../sandbox/sandbox.ts";
import { scratchFolder } from "../support/repository.ts";
import { manifest, sandboxed } from "./gathering.ts";
import { serve } from "./registry.ts";

const open = async (options) => (await sandboxed({ "package.json": manifest() }, options)).workbench();

test("a command has no capabilities, and none of the operator's files or variables", async () => {
  const outside = join(scratchFolder(), "private.txt");
  writeFileSync(outside, "private");
  const bench = await open({ env: { SAMPLE_SETTING: "private" } });
  const { output } = await bench.shell(`grep CapEff /proc/self/status; env; ls -A "$HOME" .; cat ${outside}`);
  expect(output).toMatch(/CapEff:\s+0+\n/);
  expect(output).toContain("No such file");
  expect(output).not.toContain("SAMPLE_SETTING");
  expect(await bench.shell("git remote && ! test -e .git/hooks")).toMatchObject({ exitCode: 0, output: "" });
  expect((await bench.shell(`test -w /usr || test -w /assay/tools || test -e ${OWN_ROOT}/package.json`)).exitCode).toBe(
    1,
  );
});

test("a command has its own loopback, and no other", async () => {
  const { host } = await serve((_, response) => response.end());
  const bench = await open();
  const ownServer =
    'const s = http.createServer((_, r) => r.end()).listen(0, () => fetch("http://localhost:" + s.address().port).then(() => process.exit(0)))';
  expect((await bench.shell(`node -e '${ownServer}'`)).exitCode).toBe(0);
  expect((await bench.shell(`node -e 'fetch("http://${host}")'`)).output).toContain("ECONNREFUSED");
});

test("an install's output stays blocking after a download, so a slow reader cannot make a write fail", async () => {
  const download = `node -e 'http.get(process.env.HTTPS_PROXY, { agent: false }, (r) => r.resume())' >/dev/null 2>&1`;
  const setup = `${download}; ${download}; grep -h flags /proc/$$/fdinfo/1 /proc/$$/fdinfo/2; exit 1`;
  const { suite } = await sandboxed({ "package.json": manifest() }, { policy: { tests: { setup } } });
  const { error } = (await suite({ "a.js": "" })).base[0].trouble;
  const flags = [...error.matchAll(/flags:\s+(\d+)/g)].map(([, octal]) => Number.parseInt(octal, 8));
  expect(
    flags.map((each) => each & constants.O_NONBLOCK),
    error,
  ).toEqual([0, 0]);
});

test("Assay's own Node is passed over", () => {
  const own = join(OWN_ROOT, "node_modules/node/bin");
  expect(findProgram("node", { PATH: `${own}:${process.env.PATH}` })).not.toContain("node_modules");
});

test.each([
  ["ASSAY_SANDBOX_OUTPUT_MB", "1", "output", "head -c 3000000 /dev/zero; sleep 60"],
  ["ASSAY_SANDBOX_MEMORY_MB", "100", "memory", "node -e 'const b = Buffer.alloc(2e8, 1); setTimeout(() => b, 60000)'"],
  ["ASSAY_SANDBOX_PROCESSES", "10", "memory", "for i in $(seq 20); do sleep 60 & done; wait"],
  ["ASSAY_SANDBOX_DISK_MB", "2", "disk", "for i in 1 2 3; do head -c 1000000 /dev/zero > /tmp/$i; done; sleep 60"],
])("stops a command at %s", async (setting, value, kind, command) => {
  const { trouble } = await (await open({ env: { [setting]: value } })).shell(command);
  expect(trouble).toMatchObject({ kind, remedy: expect.stringContaining(setting) });
});

test("nothing is left running or on disk", async () => {
  const { workbench, cacheDirectory } = await sandboxed({ a: "" });
  const bench = await workbench();
  const seconds = `60.${randomInt(1e9)}`;
  await bench.shell(`setsid sleep ${seconds} >/dev/null 2>&1 & mkdir -p shut/in; chmod 0 shut; sleep 0.2`);
  const commandOf = (pid) => Promise.try(() => readFileSync(`/proc/${pid}/cmdline`, "utf8")).catch(() => "");
  await expect
    .poll(async () => (await Promise.all(readdirSync("/proc").filter(Number).map(commandOf))).join())
    .not.toContain(seconds);
  await bench.close();
  expect(readdirSync(join(cacheDirectory, "scratch"))).toEqual([]);
});

test("a workbench keeps its files, and refuses paths that leave the tree", async () => {
  const outside = scratchFolder();
  const bench = await open();
  await bench.writeFile("src/new.js", "one");
  await bench.shell(
    `printf two >> src/new.js; ln -s ${outside} away; ln -s ${outside}/absent dangling; ln -s src near`,
  );
  expect(await bench.readFile("near/new.js")).toBe("onetwo");
  expect(await bench.readFile("absent.js")).toBeNull();
  expect(await bench.listFiles()).toContain("src/new.js");
  for (const path of ["../x", join(outside, "x"), "away/x", "away/deep/x", "dangling"]) {
    await expect(bench.writeFile(path, "")).rejects.toThrow("outside the repository");
    await expect(bench.readFile(path)).rejects.toThrow("outside the repository");
  }
  expect(readdirSync(outside)).toEqual([]);
});

test("a sandbox that does not start gives its real error and no runs", async () => {
  const folder = scratchFolder();
  writeFileSync(join(folder, "bwrap"), "#!/bin/sh\necho 'no user namespaces' >&2; exit 1", { mode: 0o755 });
  const evidence = await (await sandboxed({ "package.json": manifest() }, { env: { PATH: folder } })).gather({
    "a.js": "",
  });
  expect(evidence).toMatchObject({
    suites: [],
    trouble: { kind: "sandbox", error: expect.stringContaining("no user namespaces") },
  });
});

test("refuses a limit that is not a number", () => {
  const env = { ASSAY_SANDBOX_DISK_MB: "8G" };
  expect(() => new Sandbox({ cacheDirectory: scratchFolder(), isolate: true, env })).toThrow("ASSAY_SANDBOX_DISK_MB");
});

test("a login file under /usr is blank inside", async () => {
  const loginFiles = [{ path: "/usr/lib/os-release", blank: join(INSIDE_FILES, "maven/blank-settings.xml") }];
  const settings = { loginFiles, hidden: [], env: process.env, limits: limitsFrom({}) };
  const jail = new Jail({ ...settings, bubblewrap: await probeBubblewrap(settings, scratchFolder()) });
  const command = {
    script: "cat /usr/lib/os-release",
    directory: ".",
    toolchains: [],
    time: timeLimit("It", 1, "none"),
  };
  expect((await jail.run(await Workspace.create(scratchFolder()), command)).stdout).toBe("<settings/>\n");
});
