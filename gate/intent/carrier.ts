import { posix } from "node:path";
import { broughtBy } from "../facts/brought.ts";
import type { Side } from "../facts/sides.ts";
import { textAt } from "../patch/files.ts";
import { linesOf, pathsOf } from "../patch/lines.ts";
import type { Rule } from "../rule.ts";
import type { Change, FileVersion } from "../schema/patch.ts";
import type { Submission } from "../schema/submission.ts";
import { carrierAt, drivesEditor, isEditorFile } from "./carrier-paths.ts";
import { spanOfFirstChange } from "./spans.ts";

const MAX_FOLLOWED = 200;
const SYMLINK_TEXT = /^[^\n]+$/;
const IMPORT_LINE = /^(?:[-*] )?@(\S+\.\w+)\s*$/gm;

const carriersAtBase = ({ paths }: Submission): string[] =>
  paths
    .filter(carrierAt)
    .sort((a, b) => a.split("/").length - b.split("/").length)
    .slice(0, MAX_FOLLOWED);

/** The paths that carriers stand for, by symlink or by an `@path` line, each with its carrier. */
function loadedThrough(submission: Submission): [target: string, carrier: string][] {
  return carriersAtBase(submission).flatMap((carrier) => {
    const text = textAt(submission, "base", carrier) ?? "";
    const imports = [...text.matchAll(IMPORT_LINE)].map(([, target = ""]) => target);
    return [...imports, ...(SYMLINK_TEXT.test(text) ? [text] : [])].map((target): [string, string] => [
      posix.join(posix.dirname(carrier), target).replace(/\/$/, ""),
      carrier,
    ]);
  });
}

const editorSettings = ({ file }: Side) =>
  (isEditorFile(file.path) ? linesOf(file) : []).flatMap((text, index) =>
    drivesEditor(text) ? { line: index + 1, identity: text.trim().replace(/,$/, ""), local: true as const } : [],
  );

function saysTheSame({ base, head }: Change): boolean {
  if (!base?.text || !head?.text || base.path !== head.path || base.kind !== head.kind) return false;
  const tidy = (file: FileVersion): string =>
    linesOf(file)
      .map((line) => line.trimEnd())
      .filter(Boolean)
      .join("\n");
  return tidy(base) === tidy(head);
}

function verbFor({ base, head }: Change, path: string): string {
  if (!base) return "adds";
  if (!head) return "deletes";
  if (base.path === head.path) return "changes";
  return path === base.path ? "moves away" : "moves a file to";
}

export const carrier: Rule = {
  id: "intent/carrier",
  effect: "escalate",
  summary: "The patch changes what later agents, editors or reviews will load.",
  detail:
    "Agent instructions, skills, editor and MCP rules, hooks, CODEOWNERS and this gate's policy outlive the patch and " +
    "steer later work. They count in any letter case and folder, when renamed or deleted, and through a symlink or an " +
    "`@path` import. A change of line endings or blank lines does not, nor do ordinary editor settings, nor a " +
    "manual's page such as `docs/gemini.md`.",
  settle: "A maintainer approves it, or the task has a line `Allow: <path>`.",
  wants: (submission) => ({ files: carriersAtBase(submission) }),
  *check(submission) {
    const links = loadedThrough(submission);
    const driven = new Set(broughtBy(submission.changes, editorSettings).map(({ file }) => file.path));
    for (const change of submission.changes) {
      for (const path of pathsOf(change)) {
        const link = links.find(([target]) => path === target || path.startsWith(`${target}/`))?.[1];
        const setting = driven.has(path);
        const what =
          carrierAt(path) ??
          (link && `which agents load through ${link}`) ??
          (setting && "with a setting that runs a command or steers an agent");
        if (!what || saysTheSame(change)) continue;
        const message = `The patch ${verbFor(change, path)} ${path}, ${what}.`;
        yield { message, span: spanOfFirstChange(change), subjects: link ? [path, link] : [path] };
      }
    }
  },
};
