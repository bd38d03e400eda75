import { readDocument, tableOf } from "../../syntax/documents.ts";
import type { SyntaxNode } from "../../syntax/nodes.ts";
import { anyKind } from "../../syntax/nodes.ts";
import type { Setting } from "../../syntax/settings.ts";
import type { RunnerSettings } from "../parts/runner-settings.ts";
import { grammar } from "./grammar.ts";

const PROPERTY_VALUES = grammar.query({
  rule: {
    ...anyKind("string", "template_string", "regex", "number", "true", "false", "null"),
    inside: { kind: "pair", field: "value", stopBy: { kind: "pair" } },
  },
  matches: ["({ a: 1 })", '({ a: [...others, "b"] })'],
  ignores: ['({ "a": b })', 'run("a")', '({ a: { "b": c } })'],
});

function literalOf(node: SyntaxNode | null): string {
  const text = node?.text() ?? "";
  if (node?.is("number") && node.prev()?.text() === "-") return `-${text}`;
  return /^["'`]/.test(text) ? text.slice(1, -1).replace(/\\(["'`])/g, "$1") : text;
}

const readObjects = (code: string, path: string): Setting[] =>
  PROPERTY_VALUES.findAll(grammar.parse(code, path)).map((value) => {
    const pairs = value
      .ancestors()
      .filter((node) => node.kind() === "pair")
      .reverse();
    return [pairs.map((pair) => `.${literalOf(pair.field("key"))}`).join(""), literalOf(value)];
  });

export const runnerSettings: RunnerSettings = {
  programs: {
    runners: /\b(node\b.* --test|(bun|deno) test|vitest|jest|mocha|tap|ava)(?![\w.-])/,
    checkers: /\b(tsc|eslint|biome)(?![\w.-])/,
    kinds: { type: /\b(tsc|tsgo)\b/, lint: /\bbiome\b/, format: /\bprettier\b/, test: /\b(vitest|jest|mocha)\b/ },
    launcher: /^(npx|bunx) ((--package|-p) \S+ |-\S+ )*/,
    interpreter: /^(node|bun|deno|tsx|ts-node)$/,
    delegating: /\b(turbo|nx|yarn|pnpm|node)\b/,
    // The statements of a script that a workflow holds inline.
    idle: /^(throw|const|let)( |$)/,
  },
  options: {
    filters: [
      ...["-t", "-g", "--grep", "--fgrep", "--invert", "--ignore-pattern"],
      ...["--test-name-pattern", "--test-skip-pattern", "--test-only", "--test-shard"],
      ...["--testNamePattern", "--testPathPattern", "--testPathPatterns", "--testPathIgnorePatterns"],
    ],
    shortCuts: ["--passWithNoTests", "--onlyChanged", "--changed", "--noCheck", "--updateSnapshot", "--if-present"],
    shortCutsOf: { jest: ["-u", "--update"], vitest: ["-u", "--update"] },
    thresholds: ["lines", "branches", "functions"].flatMap((unit) => [`--${unit}`, `--test-coverage-${unit}`]),
    demands: ["--max-warnings 0", "--check-coverage"],
    withPath: ["--import", "--require", "--loader", "--config", "--reporter", "-c", "-r"],
  },
  scripts: {
    file: "package.json",
    call: /^(?:npm|pnpm|yarn|bun) (?:run(?:-script)? )?([\w:.-]+)/,
    read: (text) => tableOf(readDocument("json", text)?.scripts),
  },
  checkerFiles: /^(tsconfig(\.base)?\.json|\.eslintrc.*|eslint\.config\.\w+|biome\.jsonc?)$/,
  readers: [
    [/\.[cm]?[jt]s$/, readObjects],
    // The grammar also reads JSON that has comments and trailing commas.
    [/\.json[c5]?$|^\.(mocha|nyc|c8|eslint)rc$/, (text) => readObjects(`(${text}\n)`, "")],
    [/^mocha\.opts$/, (text) => [[".arguments", text]]],
  ],
  keys: {
    excludedCode:
      /\.coveragePathIgnorePatterns$|(nyc|c8).*\.exclude$|^tsconfig\.json\.exclude$|eslint.*\.(ignores|ignorePatterns)$/,
    includedCode: /\.collectCoverageFrom$/,
    threshold: /(threshold|nyc|c8).*\.(lines|branches|functions|statements)$/i,
    excludedTests:
      /\.(testPathIgnorePatterns|modulePathIgnorePatterns|test\.pathIgnorePatterns|test\.exclude)$|(mocha|tap).*\.(ignore|exclude)$/,
    includedTests: /\.(testMatch|roots|test\.include|ava\.files)$|mocha.*\.spec$/,
    exemptions: /\.testNamePattern$|mocha.*\.f?grep$/,
    leniency: /\.(passWithNoTests|dangerouslyIgnoreUnhandledErrors|noCheck)$/,
    strictness:
      /\.(check-coverage|linter\.enabled)$|compilerOptions\.(strict\w*|noImplicit\w+|noUncheckedIndexedAccess)$/,
    severity: /(eslint|biome).*\.rules\.([^.]+|\w+\.\w+(\.level)?)$/,
  },
  runnerSection: /\.(jest|mocha|test)\./,
  sharedManifest: {
    name: "package.json",
    parse: JSON.parse,
    write: (table) => JSON.stringify(table, null, 2),
    runnerKeys: [["jest"], ["mocha"], ["ava"], ["tap"], ["scripts", "test"], ["scripts", "pretest"]],
  },
  runnerLine: /\b(setupFiles|globalSetup)\b|^\s*preload\s*=/,
  toGlob: (pattern) => pattern.replace(/^<rootDir>/, ""),
};
