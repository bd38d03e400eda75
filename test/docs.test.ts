import { existsSync, globSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import { optionNames } from "../gate/policy/options.ts";
import { ALL_RULES } from "../gate/stages.ts";
import { generatedPages } from "../script/docs.ts";

const ROOT = join(import.meta.dirname, "..");
const read = (path) => readFileSync(join(ROOT, path), "utf8");
const PAGES = ["README.md", ...globSync("docs/**/*.md", { cwd: ROOT })];
const MANUAL = PAGES.map(read).join("\n");
const SOURCE = globSync("{gate,sandbox,worker,src}/**/*.ts", { cwd: ROOT }).map(read).join("\n");
const namesIn = (text, pattern) => [...new Set(text.match(pattern))];

test.each(Object.entries(generatedPages()))("%s is as script/docs.ts makes it", (path, text) => {
  expect(read(path)).toBe(text);
});

test("every rule has its own id, and explains itself", () => {
  expect(new Set(ALL_RULES.map(({ id }) => id)).size).toBe(ALL_RULES.length);
  expect(
    ALL_RULES.filter(({ summary, detail, settle }) => [summary, detail, settle].some((text) => text.length < 15)),
  ).toEqual([]);
});

test("every policy setting is in the policy's table", () => {
  const page = read("docs/policy.md");
  expect(optionNames().filter((name) => !new RegExp(`^\\| \`(\\w+\\.)?${name}[\`.]`, "m").test(page))).toEqual([]);
});

test("every flag and every variable of ours is in the manual", () => {
  const insideTheSandbox = ["ASSAY_TREE", "ASSAY_OUT", "ASSAY_TOOLS"];
  const variables = namesIn(SOURCE, /(?<=env\.|^ {2})ASSAY_[A-Z_]+\b/gm).filter(
    (name) => !insideTheSandbox.includes(name),
  );
  const flags = namesIn(read("src/cli/main.ts"), /(?<=")--[a-z-]+/g);
  expect(variables.length).toBeGreaterThan(10);
  expect([...variables, ...flags].filter((name) => !MANUAL.includes(name))).toEqual([]);
});

test("every link within the repository leads somewhere", () => {
  const broken = PAGES.flatMap((page) =>
    namesIn(read(page), /(?<=\]\()[\w./-]+(?=[)#])/g)
      .filter((link) => !existsSync(join(ROOT, dirname(page), link)))
      .map((link) => `${page}: ${link}`),
  );
  expect(broken).toEqual([]);
});
