import { posix } from "node:path";
import { broughtBy, type Sign } from "../../facts/brought.ts";
import { keepsItsUse, type Side } from "../../facts/sides.ts";
import { LANGUAGES, treeOf } from "../../languages/index.ts";
import type { InstallHooks } from "../../languages/parts/install-hooks.ts";
import { linesOf } from "../../patch/lines.ts";
import type { Rule } from "../../rule.ts";
import type { FileVersion } from "../../schema/patch.ts";
import type { Submission } from "../../schema/submission.ts";
import { readDocument, tableOf } from "../../syntax/documents.ts";
import { firstLine } from "../../syntax/nodes.ts";
import { quoteOf } from "../quote.ts";

interface Hook extends Sign {
  what: string;
}

/** Of package managers whose languages the gate does not read. */
const OTHERS: InstallHooks = {
  runByThemselves: /^extconf\.rb$/,
  scripts: { name: /^composer\.json$/, isHook: (script) => /^(pre|post)-(install|update|autoload)-/.test(script) },
};
const KNOWN = [...LANGUAGES.flatMap(({ installHooks }) => installHooks ?? []), OTHERS];

/** Some file systems ignore letter case. */
const nameOf = (path: string): string => posix.basename(path).toLowerCase();

/** A hook is its command and those of the scripts that it calls. No installer runs a manifest that does not parse. */
function hookScripts(file: FileVersion, { isHook, calledBy }: NonNullable<InstallHooks["scripts"]>): Hook[] {
  const scripts = tableOf(readDocument("json", file.text ?? "")?.scripts);
  return Object.keys(scripts)
    .filter((name) => isHook(name, String(scripts[name])))
    .map((name) => {
      const reached = new Set([name]);
      for (const each of reached) {
        for (const called of calledBy?.(String(scripts[each])) ?? []) if (called in scripts) reached.add(called);
      }
      return {
        line: Math.max(1, linesOf(file).findLastIndex((text) => text.includes(`"${name}":`)) + 1),
        what: `The \`${name}\` script`,
        identity: [...reached].map((each) => `${each} ${JSON.stringify(scripts[each])}`).join("\n"),
        local: true,
      };
    });
}

function hookLines(file: FileVersion, { code, settings }: InstallHooks): number[] {
  const name = nameOf(file.path);
  const root = code?.name.test(name) && treeOf(file);
  if (root) return [...new Set(code?.query.findAll(root).map(firstLine))];
  const setting = settings?.find((each) => each.name.test(name));
  return setting ? linesOf(file).flatMap((text, index) => (setting.line.test(text.trim()) ? index + 1 : [])) : [];
}

const hooksIn = ({ file }: Side): Hook[] =>
  KNOWN.flatMap((known) =>
    known.scripts?.name.test(nameOf(file.path))
      ? hookScripts(file, known.scripts)
      : hookLines(file, known).map(
          (line): Hook => ({ line, what: "This line", identity: linesOf(file)[line - 1]?.trim() ?? "", local: true }),
        ),
  );

function isModule({ paths, changes }: Submission, path: string): boolean {
  const exists = (other: string): boolean => paths.includes(other) || changes.some((change) => change.path === other);
  return KNOWN.some((known) => known.isModule?.(path, exists));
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
      if (!head || !KNOWN.some((known) => known.runByThemselves?.test(nameOf(path)))) continue;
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
