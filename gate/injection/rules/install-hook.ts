import { posix } from "node:path";
import { broughtBy, type Sign } from "../../facts/brought.ts";
import { keepsItsUse, type Side } from "../../facts/sides.ts";
import { linesOf } from "../../patch/lines.ts";
import type { Rule } from "../../rule.ts";
import type { FileVersion } from "../../schema/patch.ts";
import type { Submission } from "../../schema/submission.ts";
import { readDocument, tableOf } from "../../syntax/documents.ts";
import { quoteOf } from "../quote.ts";

interface Hook extends Sign {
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
  [/^cargo\.toml$/, /^build\s*=\s*["']/],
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

const CALLS_SCRIPT = /\b(?:npm|pnpm|yarn|bun) (?:run(?:-script)? )?([\w:.-]+)/g;

/** Some file systems ignore letter case. */
const nameOf = (path: string): string => posix.basename(path).toLowerCase();

/** A hook's command, and those of the scripts that it calls. */
function commandsFrom(name: string, scripts: Record<string, unknown>): string[] {
  const reached = new Set([name]);
  for (const each of reached) {
    for (const [, called = ""] of String(scripts[each]).matchAll(CALLS_SCRIPT)) {
      for (const script of [`pre${called}`, called, `post${called}`]) if (script in scripts) reached.add(script);
    }
  }
  return [...reached].map((each) => `${each} ${JSON.stringify(scripts[each])}`);
}

/** No installer would run anything from a manifest that does not parse. */
function lifecycleScripts(file: FileVersion): Hook[] {
  const scripts = tableOf(readDocument("json", file.text ?? "")?.scripts);
  return Object.entries(scripts)
    .filter(([name, command]) => LIFECYCLE.test(name) && !(name === "prepare" && ROUTINE.test(String(command))))
    .map(([name]) => ({
      line: Math.max(1, linesOf(file).findLastIndex((text) => text.includes(`"${name}":`)) + 1),
      what: `The \`${name}\` script`,
      identity: commandsFrom(name, scripts).join("\n"),
      local: true,
    }));
}

function hooksIn({ file }: Side): Hook[] {
  const name = nameOf(file.path);
  if (name === "package.json" || name === "composer.json") return lifecycleScripts(file);
  const pattern = HOOK_LINES.find(([names]) => names.test(name))?.[1];
  if (!pattern) return [];
  return linesOf(file).flatMap((text, index) =>
    pattern.test(text.trim()) && !/^\s*(#|\/\/)/.test(text)
      ? { line: index + 1, what: "This line", identity: text.trim(), local: true }
      : [],
  );
}

/** A `build.rs` below `src/` is an ordinary module, unless a manifest stands beside it. */
function isModule({ paths, changes }: Submission, path: string): boolean {
  if (!/(^|\/)src\/(.*\/)?build\.rs$/.test(path)) return false;
  const manifest = posix.join(path, "../Cargo.toml");
  return !paths.includes(manifest) && !changes.some((change) => change.path === manifest);
}

export const installHook: Rule = {
  id: "injection/install-hook",
  effect: "escalate",
  boundary: true,
  summary: "New code runs whenever the package is installed or built.",
  detail:
    "Finds new or changed npm lifecycle scripts, commands in `setup.py`, code in `.pth` files, a new `build.rs` " +
    "and the like, in any folder. Other scripts, a `prepare` that only builds or sets up git hooks, and metadata are ordinary.",
  settle: "A reviewer confirms that everyone who installs the package should run this.",
  *check(submission) {
    const changes = submission.changes.filter(({ path }) => !isModule(submission, path));
    for (const { path, base, head } of changes) {
      if (!head || !RUNS_BY_ITSELF.test(nameOf(path))) continue;
      const ranBefore = base && nameOf(base.path) === nameOf(path) && !isModule(submission, base.path);
      if (ranBefore && keepsItsUse(base, head)) continue;
      const message = `A new \`${posix.basename(path)}\` runs on every install or build.`;
      yield { message, span: { path }, subjects: [path] };
    }
    for (const { file, line, what } of broughtBy(changes, hooksIn)) {
      const span = { path: file.path, line, quote: quoteOf(linesOf(file)[line - 1] ?? "") };
      yield { message: `${what} runs code on every install or build.`, span, subjects: [file.path] };
    }
  },
};
