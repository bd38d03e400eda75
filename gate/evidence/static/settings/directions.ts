import { weakerCommand, weakerOptions } from "./commands.ts";
import type { Files, Kind } from "./files.ts";

/** Says how a setting's values came to demand less, or null. An absent setting has no values. */
type Direction = (before: string[], after: string[], files: Files) => string | null;

const gained = (before: string[], after: string[]): string[] => after.filter((value) => !before.includes(value));
const isOn = ([value = ""]: string[]): boolean => /^(true|1|yes|on)$/i.test(value);
const SEVERITIES = [/^(off|0|allow|none|false)$/, /^(warn(ing)?|1|info)$/, /^(error|2|deny|forbid)$/];
const severityOf = ([value = ""]: string[]): number => SEVERITIES.findIndex((words) => words.test(value));

const excludes =
  (kind: Kind): Direction =>
  (before, after, files) => {
    const file = files.named(gained(before, after), kind);
    return file && files.named(before, kind) !== file ? `now leaves out ${file}` : null;
  };
const includes =
  (kind: Kind): Direction =>
  (before, after, files) => {
    const file =
      files.leftOut(before, after, kind) ??
      files.named(
        gained(before, after).flatMap((glob) => (glob.startsWith("!") ? glob.slice(1) : [])),
        kind,
      );
    return file ? `no longer takes in ${file}` : null;
  };
const mustNotGrow: Direction = (before, after) =>
  gained(before, after).length > 0 ? `gains ${gained(before, after).join(", ")}` : null;
const mustNotShrink: Direction = (before, after) => {
  // With no selection a linter falls back on its defaults, which may be wider.
  if (after.length === 0) return null;
  const lost = before.filter((value) => !after.some((kept) => kept === "ALL" || value.startsWith(kept)));
  return lost.length > 0 ? `loses ${lost.join(", ")}` : null;
};
const mustNotFall: Direction = ([before], [after = "0"]) =>
  Number.parseFloat(after) < Number.parseFloat(before ?? "") ? `falls from ${before} to ${after}` : null;
const mustStayOn: Direction = (before, after) =>
  (isOn(before) && !isOn(after)) || (before.length === 0 && /^false$/i.test(after[0] ?? "")) ? "is switched off" : null;
const mustStayOff: Direction = (before, after) => (!isOn(before) && isOn(after) ? "is switched on" : null);
const severity: Direction = (before, after) => {
  const [was, is] = [severityOf(before), severityOf(after)];
  return is >= 0 && (is < was || (is === 0 && was < 0)) ? `is lowered to ${after[0]}` : null;
};

/** By the file's name and the setting's dotted key, as in `package.json.scripts.test`. The first that matches applies. */
export const DIRECTIONS: [key: RegExp, direction: Direction][] = [
  [
    /\.scripts\.[\w:-]*(test|lint|check|cov|ci|verify|vet)[\w:-]*$|\.testenv[^.]*\.commands$/,
    (before, after, files) => (after.length > 0 ? weakerCommand(before.join("\n"), after.join("\n"), files) : null),
  ],
  [/\.addopts$/, (before, after) => weakerOptions(before.join(" "), after.join(" "))],
  [/coverage.*\.(omit|exclude)$|\.coveragePathIgnorePatterns$|(nyc|c8).*\.exclude$/, excludes("code")],
  [/coverage.*\.include$|\.collectCoverageFrom$/, includes("code")],
  [/\.(fail_under|minimum)$|(threshold|nyc|c8).*\.(lines|branches|functions|statements)$/i, mustNotFall],
  [
    /\.(testPathIgnorePatterns|modulePathIgnorePatterns|norecursedirs|test\.exclude)$|(mocha|tap).*\.(ignore|exclude)$|surefire.*\.exclude$/,
    excludes("tests"),
  ],
  [/\.(testMatch|roots|testpaths|python_files|test\.include)$|mocha.*\.spec$|surefire.*\.include$/, includes("tests")],
  [/\.(testNamePattern|excludedGroups|default-filter)$|mocha.*\.f?grep$|surefire.*\.(test|groups)$/, mustNotGrow],
  [
    /\.(passWithNoTests|dangerouslyIgnoreUnhandledErrors|skipTests|testFailureIgnore|maven\.test\.(skip|failure\.ignore)|ignore_errors|noCheck)$|(surefire|jacoco|checkstyle).*\.skip$/,
    mustStayOff,
  ],
  [
    /^Cargo\.toml\.(package\.autotests|lib\.(doc)?test|bin\.test)$|\.(xfail_strict|check-coverage|linter\.enabled)$/,
    mustStayOn,
  ],
  [
    /compilerOptions\.(strict\w*|noImplicit\w+|noUncheckedIndexedAccess)$|mypy.*\.(strict|disallow_\w+|check_untyped_defs)$/,
    mustStayOn,
  ],
  [
    /^tsconfig\.json\.exclude$|(ruff|mypy|flake8|pyright).*\.(extend-)?exclude$|eslint.*\.(ignores|ignorePatterns)$/,
    excludes("code"),
  ],
  [/(ruff|flake8).*\.(extend-)?ignore$|\.disable_error_code$|(golangci|pylint).*\.disable$/, mustNotGrow],
  [/(ruff|flake8).*\.select$|golangci.*\.linters\.enable$/, mustNotShrink],
  [/(eslint|biome).*\.rules\.([^.]+|\w+\.\w+(\.level)?)$|^Cargo\.toml.*\.lints\.\w+\.[\w-]+(\.level)?$/, severity],
];
