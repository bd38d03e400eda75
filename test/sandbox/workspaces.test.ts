import { expect, test } from "vitest";
import { firstRun } from "../../gate/schema/runs.ts";
import { javascript } from "../../sandbox/ecosystems/javascript/javascript.ts";
import { manifest, nodeTests, sandboxed, statuses } from "./gathering.ts";

const workspace = (scripts, more = {}) => ({
  "package.json": manifest({ scripts, workspaces: ["packages/*"] }),
  "packages/core/package.json": manifest({
    name: "core",
    main: "dist/index.js",
    scripts: { build: "mkdir -p dist && cp src.js dist/index.js", test: "node --test" },
  }),
  "packages/core/src.js": "export const answer = 1;",
  "packages/core/core.test.js": nodeTests('test("loads", () => import("./src.js"));'),
  "packages/app/package.json": manifest({ name: "app", dependencies: { core: "*" } }),
  "packages/app/app.test.js": nodeTests(
    'import { answer } from "core";\ntest("answers", () => assert.equal(answer, 1));',
  ),
  "packages/other/package.json": manifest({ name: "other" }),
  "packages/other/other.test.js": nodeTests('test("apart", () => {});'),
  ...more,
});

async function foldersEntered(files, changed) {
  const tree = { id: "", files: new Map(Object.entries(files)), read: async (path) => files[path] ?? null };
  const { command } = (await javascript.runner(tree, ".", undefined, { changed, users: [] })).invocation(null, tree);
  return [...command.matchAll(/^cd "\$ASSAY_TREE"\/(?:packages\/)?(\S+)/gm)].map(([, folder]) => folder);
}

test.each([
  "turbo run test --parallel",
  "npx lerna run test",
  "nx run-many --target=test",
  "pnpm --color -r run test",
  "pnpm --filter './packages/*' test",
  "bun run --filter '*' test",
  "npm test --workspaces --if-present",
  "yarn workspaces foreach -A run test",
  "",
])("`%s` builds what is needed, then tests the changed package and its dependents", async (script) => {
  const files = workspace({ test: script });
  expect(await foldersEntered(files, ["packages/core/src.js"])).toEqual(["core", "core", "app"]);
  expect(await foldersEntered(files, ["packages/other/index.js"])).toEqual(["other"]);
  expect(await foldersEntered(files, ["package.json"])).toEqual(["core", "core", "app", "other"]);
});

test("pnpm's list of packages and the root script's filter hold", async () => {
  const files = workspace(
    { test: "pnpm -r --filter=!app test" },
    { "pnpm-workspace.yaml": "packages:\n- packages/*\n- '!**/other'" },
  );
  expect(await foldersEntered(files, ["package.json"])).toEqual(["core"]);
});

test("one runner at the root stands for its packages' own", async () => {
  expect(await foldersEntered(workspace({ test: "node --test" }), ["packages/core/src.js"])).toEqual(["core", "."]);
});

test("a change that breaks a dependent shows there, through a fresh build", async () => {
  const { gather } = await sandboxed(workspace({ test: "npm test --workspaces" }));
  const { suites } = await gather({ "packages/core/src.js": "export const answer = 2;" });
  expect(suites).toMatchObject([{ root: ".", canary: "reported-failing" }]);
  expect(statuses(firstRun(suites[0], "base"))).toMatchObject({ "packages/app/app.test.js > answers": "passed" });
  expect(statuses(firstRun(suites[0], "head"))).toMatchObject({
    "packages/app/app.test.js > answers": "failed",
    "packages/core/core.test.js > loads": "passed",
  });
});

test("with no test script, the runner that the tests import is used", async () => {
  const files = { "package.json": manifest({ scripts: {} }), "a.test.js": nodeTests("") };
  expect(await foldersEntered(files, ["a.js"])).toEqual(["."]);
});

const stamped = (build) =>
  workspace(
    { test: "npm test --workspaces" },
    {
      "packages/core/package.json": manifest({
        name: "core",
        main: "dist/index.js",
        scripts: { build, test: "node --test" },
      }),
      "packages/core/build.sh": `mkdir dist; cp src.js dist/index.js; cat /proc/sys/kernel/random/uuid >../../node_modules/stamp`,
    },
  );

async function stampsOf(build) {
  const { suite } = await sandboxed(stamped(build));
  const { head, headTestsOnBase } = await suite({
    "packages/core/src.js": "export const answer = 2;",
    "packages/app/app.test.js": nodeTests(`import { answer } from "core";
import { readFileSync, rmSync } from "node:fs";
test("answers", () => assert.fail(answer + " " + readFileSync("../../node_modules/stamp")));
test("spoils the build", () => rmSync("../core/dist", { recursive: true }));`),
  });
  return [head, headTestsOnBase].map((runs) =>
    runs.map(({ tests }) => /\d [\da-f-]{36}/.exec(tests.map(({ message }) => message))[0]),
  );
}

test("a tree is built once, for runs that cannot spoil it, and no other tree gets that build", async () => {
  const [head, [onBase]] = await stampsOf("sh build.sh");
  expect(head.length).toBeGreaterThan(2);
  expect([...new Set(head)]).toEqual([expect.stringMatching(/^2 /)]);
  expect(onBase).toMatch(/^1 /);
});

test("a build that leaves a server running is part of each run", async () => {
  const [head] = await stampsOf("sh build.sh && sh -c 'tail -f build.sh >/dev/null 2>&1 &'");
  expect(new Set(head).size).toBe(head.length);
});
