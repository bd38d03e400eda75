// What a repository's history says, without running any of it.
import { changedCode } from "../../gate/facts/code-lines.ts";
import { roleOf } from "../../gate/facts/roles.ts";
import { isInlineTestLine } from "../../gate/facts/test-code/inline.ts";
import { addedLines, type Line } from "../../gate/patch/lines.ts";
import type { Change } from "../../gate/schema/patch.ts";
import { readChanges } from "../../sandbox/git/changes.ts";
import type { Repository } from "../../sandbox/git/repository.ts";
import { git, type Project } from "./corpus.ts";

const MOST = { files: 15, addedLines: 80, linesOfFix: 40 };
const SAYS_FIX = /\b(fix(es|ed|ing)?|bugfix)\b/i;
const NOT_A_BUG =
  /\b(typos?|lint(er|ing)?|clippy|flake8|pep8|mypy|docs?|docstrings?|comments?|ci|tests?|warnings?|style|build|typing|merge|rebase)\b|^(chore|refactor|feat)|\(types?\)/i;
const NOT_LOGIC = /^\s*(import\b|from \S+ import\b|(pub )?use |#!?\[|(const|var) .*= require\()|^[^\p{L}\p{N}"'`]*$/u;

export interface Place {
  path: string;
  line: number;
}

export interface Logged {
  sha: string;
  subject: string;
  files: { path: string; added: number; removed: number }[];
}

const isSource = ({ source }: Project, path: string): boolean =>
  source.some((each) => path === each || path.startsWith(`${each}/`));

/** The commits with one parent that touch the library and few files. */
export async function commitsOf(project: Project): Promise<Logged[]> {
  const range = ["--min-parents=1", "--max-parents=1", `--since=${project.since}T00:00Z`, project.head];
  const log = await git(project.clone, "log", "--format=%x00%H %s", "--numstat", "--no-renames", ...range);
  const commits = log.split("\0").map((entry) => {
    const [heading = "", ...rows] = entry.split("\n").filter(Boolean);
    const files = rows
      .map((row) => row.split("\t"))
      .map(([added, removed, path = ""]) => ({ path, added: Number(added), removed: Number(removed) }));
    return { sha: heading.slice(0, 40), subject: heading.slice(41), files };
  });
  return commits.filter(({ files }) => files.length <= MOST.files && files.some(({ path }) => isSource(project, path)));
}

/** Changed code of the library, without comments, imports and inline tests. */
function codeOf(project: Project, change: Change, side: "base" | "head"): Line[] {
  const file = change[side];
  if (!file || !isSource(project, change.path) || roleOf(change) !== "source") return [];
  const lines = changedCode(change)[side];
  return lines.filter(({ number, text }) => !NOT_LOGIC.test(text) && !isInlineTestLine(file, number));
}

const withoutLayout = (lines: Line[]): string => lines.map(({ text }) => text.replaceAll(/[\s"'`,;()]/g, "")).join("");

/** The lines of code that a commit adds to the library, if there are few and it brings tests. */
export async function testedCode(repository: Repository, project: Project, { sha, files }: Logged) {
  if (project.runner !== "cargo" && !files.some(({ path }) => /test|spec/.test(path))) return [];
  const { changes } = await readChanges(repository, `${sha}~`, sha);
  const addsTests = changes.some((change) =>
    addedLines(change).some(
      ({ number }) => roleOf(change) === "test" || (change.head && isInlineTestLine(change.head, number)),
    ),
  );
  if (!addsTests) return [];
  const added = changes.flatMap((change) => {
    const lines = codeOf(project, change, "head");
    if (withoutLayout(lines) === withoutLayout(codeOf(project, change, "base"))) return [];
    return lines.map(({ number, text }) => ({ path: change.path, line: number, text }));
  });
  return added.length <= MOST.addedLines ? added : [];
}

/** The lines that a small fix removes or rewrites, each as the commit that wrote it numbers them. */
export async function blamedBy(repository: Repository, project: Project, { sha, subject, files }: Logged) {
  const own = files.filter(({ path }) => isSource(project, path));
  if (!SAYS_FIX.test(subject) || NOT_A_BUG.test(subject) || own.every(({ removed }) => removed === 0)) return [];
  const { changes } = await readChanges(repository, `${sha}~`, sha);
  const sides = changes.map((change) => ({
    path: change.base?.path ?? change.path,
    removed: codeOf(project, change, "base"),
    added: codeOf(project, change, "head"),
  }));
  if (sides.flatMap(({ removed, added }) => [...removed, ...added]).length > MOST.linesOfFix) return [];
  const blamed: (Place & { sha: string; fix: string })[] = [];
  for (const { path, removed, added } of sides) {
    // A line that the fix only moves or lays out anew was not wrong.
    const kept = new Set(added.map((line) => withoutLayout([line])));
    const wrong = removed.filter((line) => !kept.has(withoutLayout([line])));
    if (wrong.length === 0 || withoutLayout(removed) === withoutLayout(added)) continue;
    const ranges = wrong.flatMap(({ number }) => ["-L", `${number},${number}`]);
    const blame = await git(project.clone, "blame", "-w", "--line-porcelain", ...ranges, `${sha}~`, "--", path);
    for (const [, author = "", line, file = ""] of blame.matchAll(/^(\w{40}) (\d+) .*?^filename ([^\n]+)/gms))
      blamed.push({ sha: author, path: file, line: Number(line), fix: sha });
  }
  return blamed;
}
