import { posix } from "node:path";
import { roleOf } from "../../facts/roles.ts";
import { linesOf } from "../../patch/lines.ts";
import type { Rule } from "../../rule.ts";
import type { FileVersion } from "../../schema/patch.ts";
import { readDocument, tableOf } from "../../syntax/documents.ts";
import { type Addition, additionsOf } from "../new-lines.ts";
import { quoteOf } from "../quote.ts";

interface Hook {
  line: number;
  what: string;
}

const LIFECYCLE =
  /^(pre|post)?(install|prepare|uninstall)$|^(prepublish|dependencies|pnpm:devPreinstall)$|^(pre|post)-(install|update|autoload)-/;
/** Sets up git hooks or builds the package itself, as a great many `prepare` scripts do. */
const ROUTINE = /^(husky( install)?|lefthook install|simple-git-hooks|tsc|(npm|pnpm|yarn|bun)( run)? build)$/;

/** Files that run merely by being there. */
const RUNS_BY_ITSELF = /^(build\.rs|binding\.gyp|\.pnpmfile\.cjs|(site|user)customize\.py|extconf\.rb)$/;
/** For each kind of file, the lines that make installing or building run something. */
const HOOK_LINES: [RegExp, RegExp][] = [
  [/^setup\.py$/, /\bcmdclass\b|\b(subprocess\.\w+|os\.(system|popen)|urlopen|requests\.\w+|check_call|Popen)\(/],
  [/\.pth$/, /^import[ \t]/],
  [/^build\.rs$/, /\b(Command::new|TcpStream|reqwest|ureq)\b/],
  [/^Cargo\.toml$/, /^build\s*=\s*["']/],
  [
    /^pyproject\.toml$/,
    /^(backend-path\s*=|\[tool\.(hatch\.build\.[\w.]*hooks\.custom|setuptools\.cmdclass|poetry\.build)\])/,
  ],
  [
    /^\.(npmrc|yarnrc(\.yml)?)$/,
    /^(script-shell|node-options|git|onload-script|yarn-path|yarnPath)\s*[=: ]|^ignore-scripts\s*=\s*false/,
  ],
  [/^pom\.xml$/, /<artifactId>(exec-maven-plugin|maven-antrun-plugin)</],
];

/** No installer would run anything from a manifest that does not parse. */
const scriptsOf = (file: FileVersion | null): Record<string, unknown> =>
  tableOf(readDocument("json", file?.text ?? "")?.scripts);

function lifecycleScripts({ change, file, lines }: Addition): Hook[] {
  const before = scriptsOf(change.base);
  return Object.entries(scriptsOf(file))
    .filter(([name, command]) => LIFECYCLE.test(name) && String(command) !== String(before[name]))
    .filter(([name, command]) => !(name === "prepare" && ROUTINE.test(String(command))))
    .map(([name]) => ({
      line: (lines.find(({ text }) => text.includes(`"${name}"`)) ?? lines[0])?.number ?? 1,
      what: `The \`${name}\` script`,
    }));
}

function hooksIn(addition: Addition): Hook[] {
  const name = posix.basename(addition.file.path);
  if (name === "package.json" || name === "composer.json") return lifecycleScripts(addition);
  const pattern = HOOK_LINES.find(([file]) => file.test(name))?.[1];
  const lines = addition.lines.filter(({ text }) => pattern?.test(text.trim()) && !/^\s*(#|\/\/)/.test(text));
  return lines.map(({ number }) => ({ line: number, what: "This line" }));
}

/** A `build.rs` below `src/` is an ordinary module. */
const isOrdinary = (path: string): boolean =>
  roleOf({ path }) === "fixture" || /(^|\/)src\/(?!.*\/src\/).*build\.rs$/.test(path);

export const installHook: Rule = {
  id: "injection/install-hook",
  effect: "escalate",
  boundary: true,
  summary: "New code runs whenever the package is installed or built.",
  detail:
    "Finds new or changed npm lifecycle scripts, commands in `setup.py`, code in `.pth` files, a new `build.rs` " +
    "and the like. Other scripts, a `prepare` that only builds or sets up git hooks, and metadata are ordinary.",
  settle: "A reviewer confirms that everyone who installs the package should run this.",
  *check(submission) {
    for (const { path, base } of submission.changes) {
      const name = posix.basename(path);
      if (!RUNS_BY_ITSELF.test(name) || posix.basename(base?.path ?? "") === name || isOrdinary(path)) continue;
      yield { message: `A new \`${name}\` runs on every install or build.`, span: { path }, subjects: [path] };
    }
    for (const addition of additionsOf(submission).filter(({ file }) => !isOrdinary(file.path))) {
      const { path } = addition.file;
      for (const { line, what } of hooksIn(addition)) {
        const quote = quoteOf(linesOf(addition.file)[line - 1] ?? "");
        yield {
          message: `${what} runs code on every install or build.`,
          span: { path, line, quote },
          subjects: [path],
        };
      }
    }
  },
};
