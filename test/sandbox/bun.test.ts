import { expect, test } from "vitest";
import { javascript } from "../../sandbox/ecosystems/javascript/javascript.ts";
import { checkLines } from "../support/lines.ts";
import { manifest } from "./gathering.ts";
import { treeOf, workflow } from "./trees.ts";

const project = (fields = {}) => ({ "package.json": manifest({ scripts: { test: "bun test" }, ...fields }) });
const setUp = (version) => workflow(`- { uses: oven-sh/setup-bun@v2, with: { bun-version: ${version} } }`);
const usingJest = project({ scripts: { test: "jest" }, devDependencies: { jest: "29" } });

test.each([
  [{ ...project({ packageManager: "bun@1.2.3" }), ".bun-version": "1.3.0" }, {}, "1.2.3", "bun"],
  [{ ...project(), ".bun-version": "\uFEFF1.3.0\r\n", ...setUp("1.2.12") }, {}, "1.3.0", "bun"],
  [{ ...project(), ".tool-versions": "nodejs 22\nbun 1.3.1\n" }, {}, "1.3.1", "bun"],
  [{ ...project({ engines: { bun: "1" } }), ...setUp("1.2.12") }, {}, "1.2.12", "bun"],
  [{ ...project(), ...setUp("canary") }, {}, "latest", "bun"],
  [project({ packageManager: "bun@1.2.3" }), { runtime: { bun: "1.3" } }, "1.3", "bun"],
  [{ ...project(), "package-lock.json": "{}" }, {}, "latest", "npm"],
  [{ ...project(), "package-lock.json": "{}", "bun.lock": "" }, {}, "latest", "bun"],
  [{ ...usingJest, "bun.lockb": "" }, {}, "latest", "bun"],
  [{ ...usingJest, "package-lock.json": "{}", "bun.lockb": "" }, {}, undefined, "npm"],
])("%j with %j gets Bun %s, and is installed by %s", async (files, settings, version, manager) => {
  const { command } = await javascript.install(treeOf(files), ".", undefined, settings);
  expect(/ bun@(\S+)/.exec(command)?.[1]).toBe(version);
  expect(command.split("\n").at(-1)).toContain(`${manager} install`);
});

const bunTests = (body) => `import { describe, expect, test } from "bun:test";\n${body}\n`;

test("a fix in a Bun project is proved and mapped, beside a file that does not load", async () => {
  const fee = (body) =>
    `import { file } from "bun";\nimport "bun:sqlite";\nexport const read = [file, Bun.file];\n${body}\n`;
  const { verdict, holds, map } = await checkLines(
    {
      ...project({ packageManager: "bun@1.2.12" }),
      "src/fee.ts": fee("export function fee(sum: number) {\n  return sum;\n}"),
      "test/old.test.ts": bunTests('test("one", () => expect(1).toBe(1));\ntest("two", () => expect(2).toBe(2));'),
      "test/broken.test.ts": bunTests('import "./absent.ts";\ntest("never", () => {});'),
    },
    {
      "src/fee.ts": fee("export function fee(sum: number) {\n  if (sum < 0)\n    return -sum;\n  return sum + 2;\n}"),
      "test/fee.test.ts": bunTests(
        'import { fee } from "../src/fee.ts";\ndescribe("fee", () => { test("adds", () => expect(fee(5)).toBe(7)); });',
      ),
    },
  );
  expect({ verdict, holds }).toEqual({ verdict: "PASS", holds: [] });
  expect(map).toMatchObject({ "src/fee.ts:6": "unrun", "src/fee.ts:7": "pinned" });
});
