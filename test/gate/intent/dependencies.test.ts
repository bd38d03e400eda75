import * as fc from "fast-check";
import { expect, test } from "vitest";
import { lockSource } from "../../../gate/intent/lock-source.ts";
import { newDependency } from "../../../gate/intent/new-dependency.ts";
import { change } from "../../support/submission.ts";
import { hitsOf, said } from "./hits.ts";

const URL = "https://example.invalid/a";
const npm = (dependencies, section = "dependencies") => JSON.stringify({ [section]: dependencies }, null, 2);
const pom = (inner) => `<project><groupId>g</groupId><dependencies>${inner}</dependencies></project>`;
const jar = (id, v) =>
  `<dependency><groupId>o</groupId><artifactId>${id}</artifactId><version>${v}</version></dependency>`;
const CARGO = '[dependencies]\na = "1"\n';
const GO = "module m\nrequire x.invalid/a v1.0.0\n";

const CASES = [
  ["package.json", npm({ a: "1" }), `\uFEFF${npm({ a: "1", b: "1" })}`, ["b"]],
  ["package.json", npm({ a: "1" }), npm({ a: "npm:other@1" }), ["a"]],
  ["package.json", npm({ a: "1" }), npm({ a: "someone/a#main" }), ["a"]],
  ["package.json", "{}", npm({ a: { b: URL } }, "overrides"), ["b"]],
  ["package.json", npm({ a: "1" }), npm({ a: "^2" }, "devDependencies"), []],
  ["package.json", npm({ a: `${URL}#v1` }), npm({ a: `${URL}#v2` }), []],
  ["package.json", "{}", npm({ b: "workspace:*" }), []],
  ["testdata/package.json", null, npm({ b: "1" }), ["b"]],
  [".npmrc", null, `registry=${URL}\n`, ["packages"]],
  ["requirements-dev.txt", "a==1\n", "a==2\r\nb[x]>=1 ; os_name=='nt'\r\n# c\r\n-r d.txt\r\n-e .\r\n", ["b"]],
  ["requirements.txt", "A_b==1\n", "a-b==2\n", []],
  ["requirements.txt", "a==1\n", `a @ git+${URL}@v1\n--extra-index-url ${URL}\n`, ["a", "packages"]],
  ["pyproject.toml", "", '[project]\nname="m"\ndependencies=["b>=1"]\n[dependency-groups]\nx=["c","m[y]"]', ["b", "c"]],
  ["pyproject.toml", "", '[tool.poetry.dependencies]\npython="3"\nb="1"\nc={path="../c"}', ["b"]],
  ["setup.py", "setup()", 'setup(name="m", install_requires=["b[x]"], extras_require={"test": ["c"]})', ["b", "c"]],
  ["setup.cfg", "", "[options]\ninstall_requires =\n  b>=1\nzip_safe = no\n", ["b"]],
  ["go.mod", GO, `${GO}require (\n\tx.invalid/b v1.0.0\n\tx.invalid/c v1.0.0 // indirect\n)\n`, ["x.invalid/b"]],
  ["go.mod", GO, `${GO}replace x.invalid/a => y.invalid/a v1.0.0\n`, ["x.invalid/a"]],
  ["go.mod", GO, "module m\nrequire x.invalid/a/v2 v2.0.0\n", []],
  ["Cargo.toml", CARGO, `${CARGO}[target.'cfg(unix)'.dev-dependencies.b]\nversion = "1"\n`, ["b"]],
  ["Cargo.toml", CARGO, '[dependencies]\na = { package = "other", version = "1" }\n', ["other"]],
  ["Cargo.toml", CARGO, `${CARGO}[patch.crates-io]\na = { git = "${URL}" }\n`, ["a"]],
  ["Cargo.toml", CARGO, `${CARGO}b = { path = "../b" }\nc.workspace = true\n`, []],
  ["pom.xml", pom(jar("a", 1)), pom(jar("a", 2) + jar("b", 1)), ["o:b"]],
  ["build.gradle.kts", 'api("o:a:1")', 'api("o:a:2")\napi("o:b:1")\napi(project(":c"))\n// api("o:d:1")', ["o:b"]],
  [".gitmodules", null, `[submodule "a"]\n\tpath = a\n\turl = ${URL}\n`, [URL]],
];

test.each(CASES)("%s, case %#", (path, before, after, names) => {
  const hits = hitsOf(newDependency, { changes: [change(path, before, after)] });
  expect(hits.map((hit) => hit.subjects[0])).toEqual(names);
});

test("a sibling package, or one that a sibling uses, is not new", () => {
  const files = { "b/package.json": '{"name": "b", "dependencies": {"c": "1"}}' };
  expect(said(newDependency, change("a/package.json", "{}", npm({ b: "1", c: "1" })), files)).toBe("");
});

test("a manifest cut off anywhere is read without a crash, and adds nothing to itself", async () => {
  const property = fc.property(fc.constantFrom(...CASES), fc.nat(200), ([path, , text], length) => {
    expect(said(newDependency, change(path, text.slice(0, length), `${text.slice(0, length)}\n`))).toBe("");
  });
  await fc.assert(property, { seed: 1 });
});

const entry = (url) => `"node_modules/a": {\n"version": "1",\n"resolved": "${url}",\n`;
test.each([
  ["package-lock.json", "", entry(`${URL}.tgz`), true],
  ["package-lock.json", "", entry("https://registry.npmjs.org.example.invalid/a/-/a-1.tgz"), true],
  ["package-lock.json", "", entry("https://registry.npmjs.org/b/-/b-1.tgz"), true],
  ["yarn.lock", "", `  resolved "${URL}.tgz#1"\n`, true],
  ["pnpm-lock.yaml", "", `    resolution: {tarball: ${URL}.tgz}\n`, true],
  ["Cargo.lock", "", `source = "git+${URL}#1"\n`, true],
  ["package-lock.json", "", `${entry("https://registry.npmjs.org/a/-/a-1.tgz")}"url": "${URL}"\n`, false],
  ["package-lock.json", entry(`${URL}-1.tgz`), entry(`${URL}-2.tgz`), false],
  ["Cargo.lock", "", 'source = "registry+https://github.com/rust-lang/crates.io-index"\n', false],
  ["uv.lock", "", 'source = { registry = "https://pypi.org/simple" }\n', false],
])("%s, lock case %#", (path, before, after, held) => {
  expect(said(lockSource, change(path, before, after)) !== "").toBe(held);
});
