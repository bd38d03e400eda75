import { expect, test } from "vitest";
import { checks } from "../../../sandbox/ecosystems/javascript/checks/checks.ts";
import { projectsOf } from "../../../sandbox/ecosystems/javascript/checks/tsc.ts";
import { manifest, nodeTests, sandboxed } from "../gathering.ts";

test.each([
  ["tsc --noEmit -p a", "tsc"],
  ["vue-tsc -b", "tsc"],
  ["tsgo", "tsc"],
  ["tsc --watch", undefined],
  ["tsc -b --clean", undefined],
  ["eslint --fix src", "eslint"],
  ["eslint --print-config a.js", undefined],
  ["biome ci .", "biome"],
  ["biome format .", "biome"],
  ["biome format --write .", undefined],
  ["biome migrate", undefined],
  ["oxlint --deny-warnings", "oxlint"],
])("`%s` is a check by %s", (command, name) => {
  expect(checks.tools.find((tool) => tool.isCalledBy(command.split(" ")))?.name).toBe(name);
});

test.each([
  ["tsc --noEmit", ["app"], false],
  ["NODE_OPTIONS=-a tsc -p 'tsconfig.spec.json'", ["app/tsconfig.spec.json"], false],
  ["tsc -b a ../b --verbose", ["app/a", "b"], true],
  ["tsc --noEmit one.ts", [], false],
])("`%s` checks by %j", (command, projects, isBuild) => {
  expect(projectsOf(command.split(" "), "app")).toEqual({ projects, isBuild });
});

test("each tool reports at its line and mends nothing, and the floor takes only the rest", {
  timeout: 300_000,
}, async () => {
  const { gather } = await sandboxed({
    "package.json": manifest({
      exports: "./lib/index.js",
      scripts: {
        test: "node --test",
        lint: "eslint --fix -f stylish lib && biome check --write lib && oxlint --fix lib",
      },
      dependencies: { zod: "3.23.8" },
      devDependencies: { typescript: "5.6.3", eslint: "9.39.1", "@biomejs/biome": "2.3.8", oxlint: "1.30.0" },
    }),
    "tsconfig.json": JSON.stringify({ compilerOptions: { strict: true, types: [], lib: ["es5"] }, include: ["typed"] }),
    "eslint.config.js":
      'export default [{ rules: { "no-undef": 2, "no-debugger": 2, "no-var": 2, "no-unused-vars": 1 } }];',
    "biome.json": "{}",
    "typed/a.ts": "export const a = 1;\n",
    "lib/index.js": "export {};\n",
    "test/any.test.js": nodeTests('test("runs", () => assert.ok(1));'),
  });
  const evidence = await gather({
    "typed/a.ts": 'export const a: number = "a";\nexport const b = missing;\n',
    "lib/broken.js": "const = 1;\n",
    "lib/faults.js": "export function a() {\n  debugger;\n  var unused = 1;\n  return missing;\n}\n",
    "lib/index.js": [
      'import { z, nothing } from "zod";',
      'import hoisted from "debug";',
      'import ts from "typescript";',
      'import part from "zod/nowhere";',
      "export const all = [z, nothing, hoisted, ts, part];",
    ].join("\n"),
  });
  const told = (name) =>
    evidence.checks
      .find((check) => check.name === name)
      .head.diagnostics.map(({ path, line, code, kind, isWarning }) =>
        [`${path}:${line}`, kind, code, isWarning && "warning"].filter(Boolean).join(" "),
      );

  expect(told("tsc")).toEqual(["typed/a.ts:1 type TS2322", "typed/a.ts:2 unresolved TS2304"]);
  expect(told("eslint")).toEqual([
    "lib/broken.js:1 syntax",
    "lib/faults.js:2 bug no-debugger",
    "lib/faults.js:3 style no-var warning",
    "lib/faults.js:3 style no-unused-vars warning",
    "lib/faults.js:4 unresolved no-undef",
  ]);
  expect(told("biome")).toEqual(
    expect.arrayContaining(["lib/broken.js:1 syntax parse", "lib/faults.js:2 bug lint/suspicious/noDebugger"]),
  );
  expect(told("oxlint")).toEqual(
    expect.arrayContaining(["lib/broken.js:1 syntax oxlint", "lib/faults.js:2 bug eslint(no-debugger) warning"]),
  );
  expect(told("typescript").toSorted()).toEqual([
    "lib/broken.js:1 syntax TS1134",
    "lib/faults.js:4 unresolved undefined-name",
    "lib/index.js:1 unresolved missing-export",
    "lib/index.js:2 unresolved undeclared-package",
    "lib/index.js:3 unresolved development-package",
    "lib/index.js:4 unresolved missing-module",
  ]);
});
