import { expect, test } from "vitest";
import { Policy } from "../../gate/schema/policy.ts";
import { curesFor } from "../../src/init/cures.ts";
import { foldersOf, onlyBorrows } from "../../src/init/folders.ts";
import { Layout } from "../../src/init/layout.ts";
import { withTests } from "../../src/init/settings.ts";

const FILES = { "api/a.py": "", "api/.gitignore": "/data/\n", ".env.example": "APP_MODE=quiet\nAPI_KEY=\n" };
const tree = { id: "", files: new Map(Object.entries(FILES)), read: async (path) => FILES[path] ?? null };

test.each([
  ["connect ECONNREFUSED 127.0.0.1:6379", [{ services: ["redis"] }]],
  ['server at "localhost", port 5433 failed: Connection refused', [{ services: [{ name: "postgres", port: 5433 }] }]],
  [
    "redis.ConnectionError: connecting to localhost:7001. Connection refused.",
    [{ services: [{ name: "redis", port: 7001 }] }],
  ],
  ["ConnectionRefusedError: [Errno 111] Connection refused", [{ services: ["redis"] }, { services: ["postgres"] }]],
  ["dial tcp 127.0.0.1:3306: connect: connection refused", []],
  ['FATAL: database "shop" does not exist', [{ services: [{ name: "postgres", database: "shop" }] }]],
  ["KeyError: 'APP_MODE'\nAPI_KEY is not set", [{ env: { APP_MODE: "quiet", API_KEY: "test" } }]],
  ["Missing environment variable: REDIS_URL", [{ env: { REDIS_URL: "redis://localhost:6379" } }]],
  ["No such file or directory: '/sandbox/tree/api/logs/a.log'", [{ before: "mkdir -p logs" }]],
  ["ENOENT: no such file or directory, scandir '../up loads'", [{ before: "mkdir -p '../up loads'" }]],
  ["ENOENT: no such file or directory, open '/etc/app/a.conf'", []],
  ["ENOENT: no such file or directory, open '../../out/a.txt'", []],
  ["sqlite3.OperationalError: unable to open database file", [{ before: "mkdir -p data" }]],
  ["AssertionError: 1 != 2", []],
])("%j suggests %j", async (said, expected) => {
  expect((await curesFor({ tree, root: "api", said, tests: {} })).map(({ tests }) => tests)).toEqual(expected);
});

test("a cure for the root does not reach a project inside it", () => {
  const [root, web] = [
    { root: ".", paths: ["a.c"] },
    { root: "web", paths: ["web/a.js"] },
  ];
  expect(withTests({}, root, { command: "make test" }, [web])).toEqual({
    tests: { command: "make test" },
    paths: [{ match: "web", tests: {} }],
  });
});

test("the patterns for untested code match no other code", () => {
  const layout = new Layout(["a.js", "b.py", "src/a.js", "src/gen/c.py", "ops/x/d.py"], [], Policy.parse({}));
  expect(layout.patternsFor(layout.samples.filter((path) => path.endsWith(".py")))).toEqual(["*.py", "src/gen", "ops"]);
});

test.each([
  ["api", true],
  ["e2e", false],
])("a root that fails on the tests in %s has none of its own: %s", (inner, expected) => {
  const paths = [`${inner}/tests/test_a.py`];
  const layout = new Layout(["deploy.sh", ...paths], [], Policy.parse({}));
  const folders = foldersOf([
    { root: ".", paths: ["deploy.sh", ...paths], run: null },
    { root: inner, paths, run: null },
  ]);
  expect(folders.map((folder) => folder.paths)).toEqual([["deploy.sh"], paths]);
  expect(onlyBorrows(folders[0], folders, layout)).toBe(expected);
});
