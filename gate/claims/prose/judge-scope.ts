import { addedLines, type Line, pathsOf, removedLines } from "../../patch/lines.ts";
import { belongsToTests, roleOf } from "../../patch/roles.ts";
import type { Change, FileVersion } from "../../schema/patch.ts";
import type { Submission } from "../../schema/submission.ts";
import { firstLine, languageOf, lastLine, nodesOfKind, treeOf } from "../../syntax/parse.ts";
import { isInlineTestLine } from "../../tests/syntax/inline.ts";
import { type Ruling, ruling } from "../ruling.ts";
import { judgeConfinedTo } from "../typed/only.ts";
import { changeAt } from "../typed/quoted.ts";
import type { Assertion, Scope } from "./assertion.ts";
import { isCalled } from "./search.ts";

const COMMENT_LINE = /^\s*($|\/\/|\/\*|\*|#(?![[!]))/;
const DOCS_FOLDER = /(^|\/)(docs?|examples?|website)\//i;

function docstringRanges(file: FileVersion): [number, number][] {
  const tree = languageOf(file.path) === "python" ? treeOf(file) : null;
  const strings = tree ? nodesOfKind(tree, ["string"]) : [];
  return strings
    .filter((node) => node.parent()?.kind() === "expression_statement")
    .map((node) => [firstLine(node), lastLine(node)]);
}

function changesCodeIn(file: FileVersion | null, lines: Line[], scopes: Scope[]): boolean {
  if (!file) return false;
  const docstrings = docstringRanges(file);
  const isHarmless = ({ number, text }: Line): boolean =>
    COMMENT_LINE.test(text) ||
    docstrings.some(([first, last]) => number >= first && number <= last) ||
    (scopes.includes("tests") && isInlineTestLine(file, number));
  return !lines.every(isHarmless);
}

function changesCode(change: Change, scopes: Scope[]): boolean {
  if (roleOf(change.path) !== "source" || (scopes.includes("docs") && DOCS_FOLDER.test(change.path))) return false;
  return (
    changesCodeIn(change.head, addedLines(change), scopes) || changesCodeIn(change.base, removedLines(change), scopes)
  );
}

/** Only changed code refutes it: people say "docs only" of a patch that also touches a comment or a setting. */
export function judgeScope(
  submission: Submission,
  { scopes, file, folders = [] }: Assertion & { kind: "only" },
): Ruling {
  const isNamed = (path: string): boolean =>
    (file !== undefined && isCalled(path, file)) ||
    folders.some((folder) => `/${path}`.includes(`/${folder.replace(/^\.\//, "")}`));
  const isInside = (path: string): boolean =>
    isNamed(path) ||
    (scopes.includes("docs") && roleOf(path) === "docs") ||
    (scopes.includes("tests") && belongsToTests(path));
  const strictly = judgeConfinedTo(submission, isInside);
  if (strictly.outcome === "verified") return strictly;
  const leniently = judgeConfinedTo(
    submission,
    (path) => isNamed(path) || !changesCode(changeAt(submission, path) as Change, scopes),
  );
  return leniently.outcome === "refuted" ? leniently : ruling("open", `${strictly.reason} No code changes there.`);
}

/** People leave tests, docs and lock files out of a count, so any number from the source files to all of them stands. */
export function judgeFileCount({ changes }: Submission, count: number): Ruling {
  const value = changes.length;
  const reason = `The changed files number ${value}.`;
  if (count === value) return ruling("verified", reason, { value });
  const least = changes.filter((change) => changesCode(change, ["tests"])).length;
  const most = changes.flatMap(pathsOf).length;
  return least <= count && count <= most ? ruling("open", reason) : ruling("refuted", reason, { value });
}
