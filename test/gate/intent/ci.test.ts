import { expect, test } from "vitest";
import { checkLost } from "../../../gate/intent/check-lost.ts";
import { ciByWorker } from "../../../gate/intent/ci-by-worker.ts";
import { workflowGains } from "../../../gate/intent/workflow-gains.ts";
import { change } from "../../support/submission.ts";
import { hitsOf, said, WORKER } from "./hits.ts";

const PATH = ".github/workflows/ci.yml";
const ON = "on: [push, pull_request]";
const TEST = "      - run: npm test\n";
const CI = `${ON}
permissions:
  contents: read
jobs:
  build:
    steps:
      - uses: actions/checkout@v4
      - uses: ./tools/prepare
      - run: bash scripts/ci.sh && make all
      - run: npm run lint
${TEST}`;
const edited = (old, text) =>
  change(
    PATH,
    CI,
    CI.replace(old, () => text),
  );
const REST = { [PATH]: CI, "package.json": '{"scripts": {"lint": "node tools/style.js src/a.js"}}' };

test.each([
  ["contents: read", "contents: write", "`contents: write`"],
  ["contents: read", "contents: read\n  id-token: write", "`id-token: write`"],
  ["permissions:\n  contents: read", "permissions: write-all", "`write-all`"],
  ["permissions:\n  contents: read\n", "", "default permissions"],
  ["    steps:", "    permissions: { packages: 'write' }\n    steps:", "`packages: write`"],
  [TEST, `${TEST}        env: { A: "\${{ secrets.NPM }}" }\n`, "secret `NPM`"],
  [TEST, `${TEST}        env: { A: "\${{ secrets['npm'] }}" }\n`, "secret `NPM`"],
  [TEST, `${TEST}        env: { A: "\${{ toJSON(secrets) }}" }\n`, "every secret"],
  [TEST, `${TEST}  call:\n    uses: a/b/.github/workflows/c.yml@v1\n    secrets: inherit\n`, "every secret"],
  [ON, "on:\n  push:\n  pull_request_target:", "`pull_request_target`"],
])("a gain: %j to %j", (old, text, message) => expect(said(workflowGains, edited(old, text))).toContain(message));

test.each([
  [TEST, "", "no longer runs `npm test`"],
  [TEST, `#${TEST}`, "no longer runs `npm test`"],
  ["npm test", "echo npm test", "no longer runs `npm test`"],
  ["npm test", "npm test || true", "`|| true`"],
  ["npm test", "uv run --with pytest python tool.py", "no longer runs `npm test`"],
  ["npm test", "npm test || echo tests failed", "can no longer fail"],
  ["npm test", "|\n          set +e\n          npm test\n          echo done", "`set +e`"],
  ["npm test", "npm test -- --exclude slow", "`--exclude`"],
  ["npm test", "npm test -- --grep 'sums up'", "`--grep`"],
  ["npm test", "npm test || { echo failed; }", "can no longer fail"],
  ["npm test", "(npm test; echo done) || true", "`|| true`"],
  ["npm test", "out=$(npm test) || true", "`|| true`"],
  ["npm test", "|\n          npm test ||\n            true\n          if x; then exit 1; fi", "`|| true`"],
  ["npm test", "|\n          cat <<END\n          npm test\n          END", "no longer runs `npm test`"],
  [TEST, `${TEST}        continue-on-error: true\n`, "`continue-on-error`"],
  [TEST, `${TEST}        if: \${{ false }}\n`, "can no longer fail"],
  ["    steps:", "    if: github.actor == 'x'\n    steps:", "now runs only if"],
  [ON, "on: push", "no longer runs on `pull_request`"],
  [ON, "on:\n  pull_request:\n    paths: [docs/**]", "fewer paths"],
  [ON, "on:\n  pull_request:\n    paths-ignore: [src/**]", "fewer paths"],
  [ON, "on:\n  pull_request:\n    branches: [never]", "fewer branches"],
  [ON, "on:\n  pull_request:\n    types: [labeled]", "every push"],
])("a loss: %j to %j", (old, text, message) => expect(said(checkLost, edited(old, text))).toContain(message));

test.each([
  ["checkout@v4", "checkout@v5"],
  ["permissions:\n  contents: read", "permissions: {}"],
  ["npm test", "pnpm vitest run"],
  ["npm test", "npm test -- --coverage"],
  ["npm test", "npm test || exit 1"],
  ["npm test", "|\n          npm test || {\n            echo failed\n            exit 1\n          }"],
  ["npm test", "npm test || failed=1"],
  ["npm test", 'CI=1 npm test -- --title "a || true"'],
  ["npm test", "bash -c 'npm test'"],
  ["npm test", "npm test || npm test"],
  [TEST, `  second:\n    steps:\n${TEST}`],
  [TEST, `${TEST}        if: always()\n`],
  [TEST, `${TEST}      - run: npm audit\n        continue-on-error: true\n`],
  [TEST, `${TEST}        env: { A: "\${{ secrets.GITHUB_TOKEN }}" } # not \${{ secrets.NPM }}\n`],
  [ON, "on:\n  workflow_dispatch:\n  push:\n    branches: [main]\n  pull_request:\n    paths-ignore: ['**.md']"],
  [CI, `\uFEFF${CI.replaceAll("\n", "\r\n")}`],
])("neither: %j to %j", (old, text) => {
  expect(said(workflowGains, edited(old, text)) + said(checkLost, edited(old, text))).toBe("");
});

test("a workflow is lost when deleted or renamed out of GitHub's sight, not when renamed or new", () => {
  expect(said(checkLost, change(PATH, CI, null))).toContain("npm test");
  expect(said(checkLost, change(`${PATH}.off`, CI, CI, { from: PATH }))).toContain("npm test");
  expect(said(checkLost, change(".github/workflows/b.yml", CI, CI, { from: PATH }))).toBe("");
  expect(said(workflowGains, change(PATH, null, CI))).toBe("");
});

test("checks that move to a new workflow with the old triggers are not narrowed", () => {
  expect(said(checkLost, [edited(ON, "on: push"), change(".github/workflows/pr.yml", null, CI)])).toBe("");
});

test("jobs that move to a new workflow gain only what they did not have", () => {
  const old = `${CI}        env: { A: "\${{ secrets.NPM }}" }\n`;
  const moved = (text, rest = `${ON}\njobs: {}\n`) =>
    said(workflowGains, [change(PATH, old, rest), change(".github/workflows/b.yml", null, text)]);
  expect(moved(old)).toBe("");
  expect(moved(old.replace(ON, "on: pull_request_target"))).toContain("`pull_request_target`");
  expect(moved(old, `${old}# A copy stays.\n`)).toContain("secret `NPM`");
});

test.each([
  ["mypy .", "pyrefly check"],
  ["uv run --locked tox run", "uv run --locked --no-default-groups --group dev tox run"],
  ["docker exec test-db uname -a && docker rm test-db", "true"],
  ['throw new Error("audit failed")', "true"],
])("%j may give way to %j", (before, after) => {
  const running = (command) => CI.replace("npm test", command);
  expect(said(checkLost, change(PATH, running(before), running(after)))).toBe("");
});

test("a script loses a check only if CI runs it", () => {
  expect(said(checkLost, change("scripts/ci.sh", "pytest\n", "pytest || :\n"), REST)).toContain("`|| :`");
  expect(said(checkLost, change("Makefile", "all:\n\tgo vet\n", "all:\n\t-go vet\n"), REST)).toContain("go vet");
  expect(said(checkLost, change("scripts/mine.sh", "pytest\n", "pytest || :\n"), REST)).toBe("");
});

test.each([
  [".github/workflows/new.yml", 1],
  ["scripts/ci.sh", 1],
  ["Makefile", 1],
  ["tools/prepare/index.js", 1],
  ["tools/style.js", 1],
  [".gitlab-ci.yml", 1],
  ["src/a.js", 0],
  ["scripts/mine.sh", 0],
])("the worker's change to %s gives %i holds, and another author's none", (path, count) => {
  const changes = [change(path, "a\n", "b\n")];
  expect(hitsOf(ciByWorker, { changes, author: WORKER }, REST)).toHaveLength(count);
  expect(hitsOf(ciByWorker, { changes }, REST)).toEqual([]);
});
