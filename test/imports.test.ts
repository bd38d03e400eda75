import { cpSync, mkdirSync, writeFileSync } from "node:fs";
import { dirname, join, relative } from "node:path";
import { execa } from "execa";
import { expect, test } from "vitest";
import { scratchFolder } from "./support/repository.ts";

const ROOT = join(import.meta.dirname, "..");

/** Lints each `[folder, code]` as a file of a checkout named `checkout`, and gives those that are refused. */
async function refusedAmong(samples, checkout = "assay") {
  const cwd = join(scratchFolder(), checkout);
  for (const path of ["biome.json", "script/lint-rules"])
    cpSync(join(ROOT, path), join(cwd, path), { recursive: true });
  const paths = samples.map(([place], index) => (place.endsWith(".ts") ? place : `${place}/sample-${index}.ts`));
  for (const [index, path] of paths.entries()) {
    mkdirSync(dirname(join(cwd, path)), { recursive: true });
    writeFileSync(join(cwd, path), `${samples[index][1]}\n`);
  }
  const flags = ["--vcs-enabled=false", "--reporter=github", "--max-diagnostics=none"];
  const { stdout } = await execa(join(ROOT, "node_modules/.bin/biome"), ["lint", ...flags], { cwd, reject: false });
  const refused = [...stdout.matchAll(/(?:noRestrictedImports|plugin),file=([^,]+)/g)].map((match) => match[1]);
  return samples.filter((_, index) => refused.includes(join(cwd, paths[index])));
}

function importing(place, target) {
  const path = relative(place.endsWith(".ts") ? dirname(place) : place, target);
  return [place, `import "${path.startsWith(".") ? "" : "./"}${path}";`];
}

const pairs = (list) => list.flatMap((lower, index) => list.slice(index + 1).map((higher) => [lower, higher]));
const under = (folder, names) => names.split(" ").map((name) => `${folder}/${name}`);
const ORDERS = [
  ["gate", "sandbox", "worker", "src"],
  under("src", "trail intent assess supervisor report github operations web cli action"),
  under("src", "local eval cli"),
  under("gate", "schema patch policy syntax languages facts plan evidence"),
];
const STAGES = under("gate", "injection intent evidence checks claims kernel");

const FORBIDDEN = [
  ...ORDERS.flatMap(pairs).map(([lower, higher]) => importing(lower, `${higher}/a.ts`)),
  ...pairs(STAGES).flatMap(([one, other]) => [importing(one, `${other}/a.ts`), importing(other, `${one}/a.ts`)]),
  importing("sandbox", "gate/decide.ts"),
  importing("worker/a", "gate/injection/screen.ts"),
  importing("gate/kernel/rules", "gate/decide.ts"),
  importing("gate/intent", "gate/languages/go/index.ts"),
  importing("src/cli", "gate/languages/go/paths.ts"),
  importing("gate/languages/java", "gate/languages/go/paths.ts"),
  importing("gate/languages/parts", "gate/languages/go/paths.ts"),
  importing("src/unplaced", "src/trail/trail.ts"),
  ["gate/schema", 'import "node:fs/promises";'],
  ["src/trail", 'export const later = () => import("../cli/main.ts");'],
  ["src/trail", 'export type { Door } from "../supervisor/door.ts";'],
];
const ALLOWED = [
  ...ORDERS.slice(1)
    .flatMap(pairs)
    .map(([lower, higher]) => importing(higher, `${lower}/a.ts`)),
  importing("sandbox", "gate/schema/patch.ts"),
  importing("sandbox", "gate/syntax/shell.ts"),
  importing("worker", "sandbox/workbench.ts"),
  importing("src/cli", "worker/drafter.ts"),
  importing("src/trail", "gate/intent/rules.ts"),
  importing("gate/intent/ci", "gate/intent/rules.ts"),
  importing("gate/intent", "gate/languages/index.ts"),
  importing("gate/intent", "gate/languages/parts/paths.ts"),
  importing("gate/languages/go", "gate/languages/go/paths.ts"),
  importing("gate/languages/languages.ts", "gate/languages/go/index.ts"),
];

test.each(["assay", "src"])(
  "in a checkout named %s, the linter refuses each wrong import, and no other",
  async (name) => {
    expect(await refusedAmong([...FORBIDDEN, ...ALLOWED], name)).toEqual(FORBIDDEN);
  },
);

const constant = (place, code) => [place, `export const value = ${code};`];
const NAMING = [
  constant("gate/evidence/static", '"rust"'),
  constant("gate/facts", "{ python: 1 }"),
  constant("gate/facts", '"go"'),
  constant("gate/plan", '".py"'),
  constant("gate/intent", String.raw`/\.(?:rb|go)$/`),
  constant("gate/intent", String.raw`/\.[cm]?[jt]sx?$/`),
  constant("gate/intent", '"**/*.{js,ts}"'),
  constant("gate/injection", String.raw`/(^|\/)package\.json$/`),
  constant("gate/claims", String.raw`/\bpytest\b/`),
  constant("gate/kernel", "`${String(1)}/Cargo.toml`"),
];
const NOT_NAMING = [
  constant("gate/languages/rust", '"Cargo.toml"'),
  constant("gate/evidence", '"A hook in conftest.py changes what pytest reports."'),
  constant("gate/evidence", '["trust", "good", "data.json", /go on/]'),
  constant("sandbox/ecosystems", '"rust"'),
  ["gate/facts", 'export const later = () => import("./roles.ts");'],
];

test("the linter refuses a language's name in the gate, except in its folder and in prose", async () => {
  expect(await refusedAmong([...NAMING, ...NOT_NAMING])).toEqual(NAMING);
});
