import { describe, expect, test } from "vitest";
import { manifest, nodeTests, sandboxed } from "../gathering.ts";

const TEST = { "test/any.test.js": nodeTests('test("runs", () => assert.ok(1));') };
const MARK = /(?:\/\/|#) fault: (\S+)/;

/** A line that must be reported ends in `// fault: CODE`. Any other must not be. */
async function expectFaults(base, change, others = []) {
  const { gather } = await sandboxed({ ...TEST, ".gitignore": "dist/\n", ...base });
  const { checks } = await gather(change);
  const { head } = checks.find(({ origin }) => origin === "assay");
  expect(head.trouble).toBeNull();
  const marked = Object.entries({ ...base, ...change }).flatMap(([path, text]) =>
    (text ?? "").split("\n").flatMap((line, at) => (MARK.test(line) ? `${path}:${at + 1} ${MARK.exec(line)[1]}` : [])),
  );
  const told = head.diagnostics.map(({ path, line, code }) => `${path}:${line} ${code}`);
  expect([...new Set(told)].toSorted()).toEqual([...marked, ...others].toSorted());
}

describe("the floor for JavaScript and TypeScript", () => {
  test("finds what would crash in ES modules, and leaves loose typing alone", async () => {
    const base = {
      "package.json": manifest({ exports: "./src/index.js", bin: { a: "bin/a", b: "bin/b.js" }, files: ["src"] }),
      "src/index.js": 'export * from "./shapes.js";\nexport * from "./loads.js";\n',
      "src/shapes.js": "export const area = () => 1;\nexport const old = () => 2;\n",
      "src/loads.js": "export {};\n",
      "src/gone.js": "export const gone = 1;\n",
      "src/user.js": `import { old } from "./index.js"; // fault: missing-export
import { gone } from "./gone.js"; // fault: missing-module
export const both = old() + gone;`,
      "src/elsewhere.js": "export const untouched = () => neverDefined;\n",
      "tools/outside.js": "export const outside = 1;\n",
      "eslint.config.js": 'export default [{ languageOptions: { globals: { analytics: "readonly" } } }];\n',
      "settings.json": "{}\n",
    };
    await expectFaults(base, {
      "src/gone.js": null,
      "settings.json": '{ "a": 1 "b": 2 } // fault: TS1005',
      "tsconfig.json": '{ /* allowed */ "compilerOptions": {}, }',
      "bin/a": "#!/usr/bin/env node\nconst a = (1; // fault: TS1005\n",
      "bin/b.js": `#!/usr/bin/env node
import { area } from "../src/shapes"; // fault: missing-module
console.log(area(), __dirname); // fault: undefined-name`,
      "src/shapes.js": `export const area = () => 1;
export class Cart {
  constructor() { this.items = []; this.seen = new Set(); }
  add(item) { this.items.push(item); return this; }
  drop(item) { this.items.remove(item); } // fault: missing-member
  mark(item) { this.seen.push(item); } // fault: missing-member
  total() { return this.sum(); } // fault: missing-member
}`,
      "src/loads.js": `import { outside } from "../tools/outside.js"; // fault: unpublished-file
import { readFile, readFileAsync } from "node:fs"; // fault: missing-member
import path from "node:path";
import paint from "no-such-paint"; // fault: undeclared-package
import shapes from "./shapes.js"; // fault: missing-export
export const all = [outside, readFile, readFileAsync, paint, shapes];
export const joined = () => path.concat("a", "b"); // fault: missing-member
export const lazy = () => import("./later.js"); // fault: missing-module`,
      "src/crashes.js": `import * as shapes from "./shapes.js";
import { Cart } from "./shapes.js";
/** @param {string} text */
export const a = (text) => text.contains("é"); // fault: missing-member
export const b = () => [1, 2].lenght; // fault: missing-member
export const c = () => shapes.volume(); // fault: missing-member
export const d = () => new Cart().add(1).empty(); // fault: missing-member
export const e = () => helper(); // fault: undefined-name
export const f = () => ({ status }); // fault: undefined-name
export const g = () => [1].length(); // fault: TS2349
export const h = () => Cart(); // fault: TS2348
export function i() { const n = 1; n += 1; return n; } // fault: TS2588
export function j() { await 1; } // fault: TS1308
export function k() { let n = 1; let n = 2; return n; } // fault: TS2451
const api = { get: () => 1 };
export const l = () => api.fetchAll(); // fault: missing-member`,
      "src/pattern.js": "export const pattern = /(a/; // fault: regular-expression",
      "src/loose.js": `/* global ga */
import { EventEmitter } from "node:events";
import fs from "node:fs";
import { createRequire } from "node:module";
import logo from "./logo.svg?url";
import icon from "virtual:icon";
import button from "@/button";
import built from "../dist/built.js";
import { area } from "./shapes.js";
const require = createRequire(import.meta.url);
let optional;
try { optional = require("no-such-extra"); } catch {}
/** @param {Unknown} a @param {import("./nowhere.js").B} b */
export function documented(a, b) { return area(a, b, logo, icon, button, built, optional); }
export const globals = () => [process.env, Buffer, document.body.foo, window.name, Deno, __DEV__, ga, analytics];
export const asked = () => typeof maybe === "undefined" || maybe();
export function expando() { const list = []; list.extra = () => 1; const o = {}; o.late = 1; return list.extra() + o.late; }
export function changing(names = "") { names = names.split(","); return names.map(String); }
export function defaulted(options = { a: 1 }, size = 0) { return options.onDone() + options.b + size.trim(); }
export const tested = () => ([].group ? [].group() : fs.later?.());
export const errors = (e = new Error("a")) => [Error.captureStackTrace(e), new Error("b").code];
export class Bus extends EventEmitter { go() { this.emit("a"); } }
export class Base { run() { return this.step(); } }
export class Child extends Base { step() { return 1; } }
export const view = () => <div>{globals()}</div>;`,
      "src/mixed.js": "export class Mixed { constructor(parts) { Object.assign(this, parts); } go() { this.part(); } }",
      "src/flow.js": "// @flow\nexport const typed = (a: ?string) => a;",
      "public/page.js": "sharedWithOtherScripts();",
      "examples/server.js": 'import express from "express";\nexpress();',
      "src/parent.js": "export default class Parent { run() { return this.step(); } }",
      "src/heir.js":
        'import Parent from "./parent.js";\nexport class Heir extends Parent { step() { Parent = 1; } } // fault: TS2632',
      "test/unparsable.js": "import",
      "test/fixtures/broken.js": "const = ;",
      "test/wrong.test.js": nodeTests('test("throws", () => assert.throws(() => [].nothing()));'),
    });
  });

  test("reads CommonJS", async () => {
    const base = {
      "package.json": manifest({ type: "commonjs", main: "index.js", bin: "cli.js" }),
      "index.js": `const { parse, print } = require("./lib/text"); // fault: missing-export
module.exports = (text) => print(parse(text));`,
      "cli.js": "",
      "lib/text.js": "module.exports = { parse: String, print: String };\n",
    };
    const change = {
      "cli.js": null,
      "lib/text.js": "module.exports = { parse: String };\n",
      "lib/parts.js": "exports.one = () => 1;\n",
      "lib/made.js": 'exports.a = 1;\nfor (const name of ["get"]) exports[name] = () => name;\n',
      "lib/old.js": `function Old() { this.n = 1; }
Old.prototype.get = function () { return this.n; };
require("util").inherits(Old, require("events"));
module.exports = Old;`,
      "lib/uses.js": `const text = require("./text");
const parts = require("./parts");
const made = require("./made");
const Old = require("./old");
const { one, absent } = require("./parts");
exports.a = () => text.print(); // fault: missing-member
exports.b = () => parts.two(); // fault: missing-member
exports.c = () => [made.get(), new Old().on("a"), new Old().get(), one(), __dirname, "\\033[0m"];
exports.d = () => require("./nothing"); // fault: missing-module
let later = require("./parts");
later = Object.create(later);
const { mask, unmask } = require("http");
exports.e = () => mask && unmask();
if (!module.parent) return;`,
    };
    await expectFaults(base, change, ["package.json:1 missing-module"]);
  });

  test("reads TypeScript with aliases, in a workspace that has no compiler", async () => {
    const member = (name, fields) => JSON.stringify({ name, version: "1.0.0", type: "module", ...fields });
    const base = {
      "package.json": manifest({ private: true, workspaces: ["packages/*"] }),
      "packages/kit/package.json": member("sample-kit", { exports: "./index.ts" }),
      "packages/kit/index.ts": "export const kit = (a: number) => a;\nexport type Kit = number;\n",
      "packages/app/package.json": member("sample-app", {
        exports: "./dist/index.js",
        scripts: { emit: "babel src -d dist" },
        devDependencies: { "sample-kit": "*" },
      }),
      "packages/app/tsconfig.json": '{ "compilerOptions": { "baseUrl": "src", "paths": { "~/*": ["./*"] } } }',
      "packages/app/src/index.ts": "export {};\n",
      "packages/app/src/util/sum.ts": `export const sum = (a: number, b: number) => a + b;
export interface Order { cents: number }`,
      "packages/app/src/globals.d.ts": "declare const buildTime: string;\n",
      "packages/bundled/package.json": member("sample-bundled", {
        exports: "./dist/index.js",
        scripts: { emit: "vite build && babel" },
        devDependencies: { "sample-kit": "*" },
      }),
    };
    await expectFaults(base, {
      "packages/app/src/index.ts": `import { kit } from "sample-kit"; // fault: development-package
import { sum, product } from "~/util/sum"; // fault: missing-export
import { nothing } from "~/util/nothing"; // fault: missing-module
import { type Order, sum as add } from "util/sum";
export * from "./types.js";
export const a = () => sum(1); // fault: TS2554
export const b = (order: Order) => order.total(); // fault: missing-member
export const c = (order: Order, loose: Missing) => [add(1, 2), kit(order.cents), product, nothing, buildTime, loose];
export const d: string = 1;`,
      "packages/app/src/types.ts": `import { Kit } from "sample-kit";
import type { Other } from "no-such-types";
import { IncomingHttpHeaders } from "node:http";
export type Both = [Kit, Other, IncomingHttpHeaders];`,
      "packages/app/scripts/release.ts": `import { kit, lost } from "sample-kit"; // fault: missing-export
kit(lost);`,
      "packages/bundled/src/index.ts": 'export { kit } from "sample-kit";\n',
    });
  });
});
