import { PARSERS, writeToml } from "../../syntax/documents.ts";
import type { Setting } from "../../syntax/settings.ts";
import type { RunnerSettings } from "../parts/runner-settings.ts";

function readIni(text: string): Setting[] {
  let [section, key] = ["", ""];
  return text.split(/\r?\n/).flatMap((line): Setting[] => {
    const heading = /^\[(.+)\]/.exec(line)?.[1];
    const [, name, value = line] = /^([\w.-]+)\s*[=:](.*)/.exec(line) ?? [];
    if (heading) section = heading.replaceAll(":", ".");
    if (name) key = name;
    if (heading || /^\s*([#;]|$)/.test(value)) return [];
    const items = /^(addopts|commands)$/.test(key) ? [value] : value.split(",");
    return items.filter((item) => item.trim()).map((item) => [`.${section}.${key}`, item.trim()]);
  });
}

export const runnerSettings: RunnerSettings = {
  programs: {
    runners: /\b(pytest|unittest)(?![\w.-])/,
    checkers: /\b(ruff check|flake8|mypy|pyright)(?![\w.-])/,
    kinds: {
      security: /\bbandit\b/,
      type: /\b(mypy|\w*pyright|pyrefly|pyre|ty check)\b/,
      lint: /\b(ruff|flake8)\b/,
      format: /\bblack\b/,
      test: /\b(pytest|unittest|tox|nox)\b/,
    },
    launcher:
      /^(uvx|(uv|poetry|pipenv) run) ((--(with[\w-]*|from|group|only-group|extra|python|project|directory|package)|-p) \S+ |-\S+ )*|^python[\d.]* -m /,
    interpreter: /^python[\d.]*$/,
    delegating: /\b(tox|nox|python3?)\b/,
    idle: /^raise( |$)/,
  },
  options: {
    filters: ["-k", "-m", "--deselect", "--ignore-glob"],
    shortCuts: ["--exit-zero", "--collect-only", "--co", "--lf", "--last-failed", "--no-cov", "--snapshot-update"],
    thresholds: ["--cov-fail-under", "--fail-under"],
    withPath: ["--cov", "-c", "-p", "-o"],
  },
  checkerFiles: /^(\.?ruff\.toml|\.?mypy\.ini|\.flake8|\.pylintrc|pyrightconfig\.json)$/,
  readers: [[/\.(ini|cfg)$|^\.(coveragerc|flake8|pylintrc)$/, readIni]],
  keys: {
    script: /\.testenv[^.]*\.commands$/,
    options: /\.addopts$/,
    excludedCode: /(ruff|mypy|flake8|pyright).*\.(extend-)?exclude$/,
    threshold: /\.fail_under$/,
    excludedTests: /\.norecursedirs$/,
    includedTests: /\.(testpaths|python_files)$/,
    exemptions: /(ruff|flake8).*\.(extend-)?ignore$|\.disable_error_code$|pylint.*\.disable$/,
    selection: /(ruff|flake8).*\.select$/,
    leniency: /\.ignore_errors$/,
    strictness: /\.xfail_strict$|mypy.*\.(strict|disallow_\w+|check_untyped_defs)$/,
  },
  runnerSection: /\.pytest\./,
  sharedManifest: { name: "pyproject.toml", parse: PARSERS.toml, write: writeToml, runnerKeys: [["tool", "pytest"]] },
  runnerLine: /\b(addopts|testpaths|python_files|pytest)\b/,
  loadedUnasked: /(^|\/)(conftest|__init__)\.py$/,
};
