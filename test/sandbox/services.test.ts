import { spawn } from "node:child_process";
import { once } from "node:events";
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { freePort } from "../../demo/installed-app.ts";
import { variablesFor } from "../../sandbox/ci/detection/variables.ts";
import { Jail } from "../../sandbox/isolation/jail.ts";
import { probeBubblewrap } from "../../sandbox/isolation/probe.ts";
import { processTable } from "../../sandbox/isolation/process-table.ts";
import { Workspace } from "../../sandbox/isolation/workspace.ts";
import { timeLimit } from "../../sandbox/job.ts";
import { limitsFrom } from "../../sandbox/limits.ts";
import { lackingServer, wasRefused } from "../../sandbox/runs/lacking-server.ts";
import { RuntimeStore } from "../../sandbox/runtimes/store.ts";
import { onLoopback } from "../../sandbox/services/host-network.ts";
import { postgres } from "../../sandbox/services/postgres.ts";
import { findServer } from "../../sandbox/services/server.ts";
import { Servers, startTrouble } from "../../sandbox/services/servers.ts";
import { scratchFolder } from "../support/repository.ts";
import { hasValkey, startValkey } from "../support/valkey.ts";
import { manifest, nodeTests, sandboxed, statuses } from "./gathering.ts";

const hasBoth = hasValkey && findServer(postgres, "postgres", process.env) !== null;
if (!hasBoth) process.stderr.write("\n!!! SERVICE TESTS SKIPPED: run `script/bootstrap --tests` !!!\n\n");

/** A machine that has no server, and no way to get one. */
const MISSING = { kind: "no-runner", error: "The tests need Redis or Valkey, which is not installed.", remedy: "" };
const noServers = { find: async () => MISSING };

async function jailed({ isolate = true, servers } = {}) {
  const scratch = scratchFolder();
  const settings = { loginFiles: [], hidden: [], env: process.env, limits: limitsFrom({}) };
  const jail = new Jail({
    ...settings,
    servers: servers ?? new Servers({ env: process.env, folder: scratchFolder(), scratch }),
    bubblewrap: isolate ? await probeBubblewrap(settings, scratch) : null,
  });
  const workspace = await Workspace.create(scratch);
  const time = timeLimit("It", 2, "test");
  const run = (script, services, more) =>
    jail.run(workspace, { script, services, directory: ".", toolchains: [], time, ...more });
  return { run, workspace };
}

const running = (text) => processTable().filter((each) => each.text.includes(text));

test.skipIf(!hasBoth)("runs at once do not see each other's data, and a later one starts empty", async () => {
  const { run, workspace } = await jailed();
  const services = [{ name: "postgres" }, { name: "redis" }];
  const read = `psql -h postgres -Atc "SELECT string_agg(tablename, ' ') FROM pg_tables WHERE schemaname = 'public'"; redis-cli -h redis keys '*'`;
  const env = { SAMPLE_RUN: workspace.folder };
  const meeting = (own, other) =>
    run(`touch ${own}; until [ -e ${other} ]; do sleep 0.05; done; ${read}`, services, {
      before: `psql -c 'CREATE TABLE ${own} ()' && redis-cli set ${own} 1`,
      env,
    });
  const both = await Promise.all([meeting("one", "two"), meeting("two", "one")]);
  expect(both.map(({ stdout, trouble }) => trouble ?? stdout)).toEqual(["one\none\n", "two\ntwo\n"]);
  expect(await run(`${read}; wait; exit 7`, services, { env })).toMatchObject({ stdout: "\n\n", exitCode: 7 });
  await expect.poll(() => running(`SAMPLE_RUN=${workspace.folder}`)).toEqual([]);
  expect(readdirSync(workspace.folder).sort()).toEqual(["home", "out", "tmp", "tree"]);
});

test.skipIf(!hasBoth).each([true, false])("has the login that was asked for (sandbox: %s)", async (isolate) => {
  const { run, workspace } = await jailed({ isolate });
  const login = { user: "Shop-app", password: `it's "é" $(x)\\` };
  const [port, redisPort] = [await freePort(), await freePort()];
  const services = [
    { name: "postgres", port, ...login, database: `a "b"; c`, host: "db" },
    { name: "valkey", port: redisPort, ...login },
  ];
  const script = `psql -Atc 'SELECT current_user, current_database(), inet_server_port()'
    PGPASSWORD=wrong psql -c '' 2>&1 | grep -o 'authentication failed'
    redis-cli -p ${redisPort} ping | grep -o NOAUTH
    REDISCLI_AUTH=$PGPASSWORD valkey-cli -p ${redisPort} --user Shop-app acl whoami
    echo "$PGHOST"`;
  expect(await run(script, services, { env: { PGHOST: "db" } })).toMatchObject({
    trouble: null,
    output: `Shop-app|a "b"; c|${port}\nauthentication failed\nNOAUTH\nShop-app\n${isolate ? "db" : "127.0.0.1"}\n`,
  });
  expect(running(`ASSAY_OUT=${workspace.folder}`)).toEqual([]);
});

test.skipIf(!hasValkey)("the operator's own server is never reached", async () => {
  const own = await startValkey();
  onTestFinished(own.stop);
  const port = Number(new URL(own.url).port);
  const [inside, outside] = [await jailed(), await jailed({ isolate: false })];
  const { stdout } = await inside.run(`redis-cli -p ${port} config get dir`, [{ name: "redis", port }]);
  expect(stdout).toContain("/assay/services/");
  expect((await inside.run(`redis-cli -p ${port} ping`, [{ name: "redis" }])).output).toContain("refused");
  expect(await outside.run("echo ran", [{ name: "redis", port }])).toMatchObject({
    output: "",
    trouble: { error: expect.stringContaining(`port ${port}, which is in use`) },
  });
});

test.skipIf(!hasValkey)("a server that does not start gives its own error, and no test runs", async () => {
  const { stdout, trouble } = await (await jailed()).run("echo tested", [{ name: "redis", user: "two words" }]);
  expect(stdout).not.toContain("tested");
  expect(trouble).toMatchObject({ ...startTrouble("", ""), error: expect.stringMatching(/did not start.*spaces/is) });
});

test("a server that can be neither found nor fetched is named, with the cure", async () => {
  const programs = vi.spyOn(postgres, "programs", "get").mockReturnValue([["absent-server"]]);
  onTestFinished(() => programs.mockRestore());
  const servers = new Servers({ env: { PATH: "" }, store: new RuntimeStore(scratchFolder()) });
  expect(await servers.find({ name: "postgres" })).toMatchObject({
    error: expect.stringMatching(/need PostgreSQL.*micromamba is not installed/),
    remedy: expect.stringContaining("apt install postgresql"),
  });
});

test("a missing server stops a run only if the policy asks for it", async () => {
  const { run } = await jailed({ servers: noServers });
  const detected = { name: "redis", detected: true };
  const env = { REDIS_URL: "redis://localhost", MODE: "test" };
  const ran = await run('echo "$REDIS_URL$MODE"', [{ ...detected, variables: variablesFor(detected, env) }], { env });
  expect(ran).toMatchObject({ stdout: "test\n", trouble: null });
  expect(await run("echo ran", [detected, { name: "valkey" }])).toMatchObject({ stdout: "", trouble: MISSING });
  const clash = await run("echo ran", [{ name: "redis", port: 5432 }, { name: "postgres" }]);
  expect(clash.trouble.error).toBe("Two services are given port 5432.");
});

test.skipIf(!hasValkey)("a policy's service is there for the tests of both sides", async () => {
  const counts = (name) =>
    nodeTests(`import { execSync } from "node:child_process";
      test("${name}", () => assert.equal(String(execSync("redis-cli incr ${name}")), "1\\n"));`);
  const files = { "package.json": manifest(), "a.test.js": counts("old") };
  const { suite } = await sandboxed(files, { policy: { tests: { services: ["redis"] } } });
  const { runs } = await suite({ "a.test.js": counts("new") });
  expect(new Set(runs.flatMap((run) => run.trouble ?? Object.values(statuses(run))))).toEqual(new Set(["passed"]));
});

const REFUSED = "connect ECONNREFUSED 127.0.0.1:6379";
const passing = { file: "old.test.js", status: "passed" };
const failing = (file, message = REFUSED) => ({ file, status: "failed", message });

test.each([
  ["a new test needs it", { tests: [passing, passing, failing("new.test.js")] }, true],
  ["most tests need it", { tests: [passing, failing("old.test.js"), failing("old.test.js")] }, true],
  ["the set-up needs it", { tests: [], output: REFUSED }, true],
  ["the run hangs", { tests: [], trouble: { kind: "timeout", error: "" } }, true],
  ["a few old tests need it", { tests: [passing, passing, failing("old.test.js")] }, false],
  ["a new test fails for another reason", { tests: [failing("new.test.js", "redis://localhost:6379 !== 1")] }, false],
])("a detected server is missing, and %s", async (_, run, isBlamed) => {
  const trees = { base: ["old.test.js"], head: ["old.test.js", "new.test.js"] };
  const view = async (tree) => ({ files: new Map(trees[tree].map((path) => [path, "blob"])) });
  const job = { jail: { settings: { servers: noServers } }, base: { tree: "base" }, view };
  const services = [{ name: "redis", detected: true }];
  const trouble = await lackingServer(job, services, { tree: "head", files: null, exitCode: 1, ...run });
  expect(trouble?.error.includes(MISSING.error) ?? false).toBe(isBlamed);
});

test.each([
  ["Error 111 connecting to localhost:6379. Connection refused.", true],
  ["Os { code: 111, kind: ConnectionRefused }", true],
  ["dial tcp 127.0.0.1:8080: connect: connection refused", false],
])("reads %s", (text, expected) => expect(wasRefused(text, 6379)).toBe(expected));

test.each([
  ["URL", "postgres://postgres:1234@postgres:5432/postgres", "postgres://postgres:1234@127.0.0.1:5432/postgres"],
  ["URL", "postgres://postgres:1234@localhost/db", "postgres://postgres:1234@localhost/db"],
  ["URL", "redis://redis", "redis://127.0.0.1"],
  ["URL", "redis://redis.example.invalid", "redis://redis.example.invalid"],
  ["DSN", "user=postgres host=postgres", "user=postgres host=127.0.0.1"],
  ["DB_HOST", "postgres", "127.0.0.1"],
  ["CACHE", "redis:6379", "127.0.0.1:6379"],
  ["DB_USER", "postgres", "postgres"],
])("without a sandbox, %s=%s is %s", (name, value, expected) => {
  expect(onLoopback({ [name]: value }, ["postgres", "redis"])).toEqual({ [name]: expected });
});

test("`ps` lists a process with its parent, size and environment, for systems without /proc", async () => {
  const ASSAY_OUT = join(scratchFolder(), "out");
  const child = spawn("/bin/sleep", ["60"], { env: { ASSAY_OUT } });
  onTestFinished(() => void child.kill());
  await once(child, "spawn");
  expect(running(` ASSAY_OUT=${ASSAY_OUT}`)).toMatchObject([
    { pid: child.pid, parent: process.pid, kilobytes: expect.any(Number) },
  ]);
});
