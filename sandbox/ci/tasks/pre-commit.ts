import { extname } from "node:path/posix";
import { createContext, runInContext } from "node:vm";
import * as z from "zod";
import { readDocument } from "../../../gate/syntax/documents.ts";
import { quote } from "../../ecosystems/shell.ts";
import type { TreeView } from "../../tree-view.ts";
import type { Opener, Task } from "./task.ts";

const names = z.array(z.coerce.string()).optional();
const filters = { files: z.string().optional(), exclude: z.string().optional() };
const Hook = z.object({
  ...filters,
  id: z.string(),
  entry: z.string().optional(),
  args: names,
  types: names,
  types_or: names,
  stages: names,
  pass_filenames: z.boolean().optional(),
});
type Hook = z.infer<typeof Hook>;
const Settings = z.object({
  ...filters,
  ci: z.unknown().optional(),
  repos: z.array(z.object({ hooks: z.array(Hook).catch([]) })),
});

const python = (entry: string): Partial<Hook> => ({ entry, types_or: ["python", "pyi"] });
const script = (entry: string): Partial<Hook> => ({ entry, types_or: ["javascript", "jsx", "ts", "tsx"] });
const whole = (entry: string): Partial<Hook> => ({ entry, pass_filenames: false });

/** Published hooks, as the checks that they amount to: one that rewrites a file fails. */
const PUBLISHED = new Map(
  Object.entries({
    ruff: python("ruff check --force-exclude"),
    "ruff-check": python("ruff check --force-exclude"),
    "ruff-format": python("ruff format --check --force-exclude"),
    black: python("black --check"),
    isort: python("isort --check-only --filter-files"),
    flake8: python("flake8"),
    pylint: python("pylint"),
    mypy: { ...python("mypy"), args: ["--ignore-missing-imports", "--scripts-are-modules"] },
    pyright: python("pyright"),
    eslint: { entry: "eslint", types: ["javascript"] },
    prettier: script("prettier --check"),
    "biome-check": script("biome check"),
    "biome-ci": script("biome ci"),
    "biome-lint": script("biome lint"),
    "golangci-lint": whole("golangci-lint run"),
    "golangci-lint-full": whole("golangci-lint run"),
    "go-vet": whole("go vet ./..."),
    "cargo-check": whole("cargo check"),
    clippy: { ...whole("cargo clippy"), args: ["--", "-D", "warnings"] },
  }),
);
/** pre-commit gives these none of the project's packages, so they find less there than in the sandbox. */
const SEES_LESS_THERE = ["mypy", "pyright", "pylint"];
const ENDINGS: Record<string, string[]> = {
  python: [".py"],
  javascript: [".js", ".cjs", ".mjs"],
  rust: [".rs"],
  markdown: [".md"],
  yaml: [".yml", ".yaml"],
};
const LONGEST_MATCH_MS = 1000;

/** The paths in which Python's pattern finds something. It is the repository's, so it gets a time limit. */
function matching(pattern: string, paths: string[]): string[] {
  const [, flags = "", body = pattern] = /^\s*\(\?([ix]+)\)(.*)/s.exec(pattern) ?? [];
  const source = flags.includes("x") ? body.replace(/(?<!\\)(#.*|\s)/g, "") : body;
  const context = createContext({ paths, regex: new RegExp(source, flags.replace("x", "")) });
  return runInContext("paths.filter((path) => regex.test(path))", context, { timeout: LONGEST_MATCH_MS });
}

function filesFor(hook: Hook, settings: z.infer<typeof Settings>, paths: string[]): string[] {
  const isOf = (path: string) => (type: string) =>
    ["file", "text"].includes(type) || (ENDINGS[type] ?? [`.${type}`]).includes(extname(path));
  let kept = paths.filter(
    (path) => (hook.types?.every(isOf(path)) ?? true) && (hook.types_or?.some(isOf(path)) ?? true),
  );
  for (const { files = "", exclude = "^$" } of [settings, hook]) {
    const excluded = new Set(matching(exclude, kept));
    kept = matching(files, kept).filter((path) => !excluded.has(path));
  }
  return kept;
}

const settingsOf = async (tree: TreeView) =>
  Settings.safeParse(readDocument("yaml", (await tree.read(".pre-commit-config.yaml")) ?? "")).data;

/** Whether the pre-commit.ci service runs the hooks, which no workflow shows. */
export const hasHostedHooks = async (tree: TreeView): Promise<boolean> => (await settingsOf(tree))?.ci !== undefined;

export const preCommit: Opener = async ({ tree, program, words }) => {
  if (!["pre-commit", "pre_commit", "prek"].includes(program)) return null;
  const settings = words[1] === "run" && (await settingsOf(tree));
  if (!settings) return [];
  const all = settings.repos.flatMap(({ hooks }) => hooks);
  const named = all.filter(({ id }) => words.includes(id));
  const isDue = ({ stages = ["commit"] }: Hook): boolean =>
    stages.some((stage) => stage.endsWith("commit") || words.some((word) => word.endsWith(stage)));
  return (named.length > 0 ? named : all).filter(isDue).flatMap((own): Task[] => {
    const hook = { ...(own.entry ? {} : PUBLISHED.get(own.id)), ...own };
    if (!hook.entry) return [];
    const script = [hook.entry, ...(hook.args ?? []).map(quote)].join(" ");
    const files = hook.pass_filenames === false ? undefined : (paths: string[]) => filesFor(hook, settings, paths);
    const mayFail = !own.entry && SEES_LESS_THERE.includes(own.id);
    return [{ script, folder: ".", name: hook.id, mayFail, isHook: true, files }];
  });
};
