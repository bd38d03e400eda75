import { mutationsFor } from "../../facts/lines/logic.ts";
import { trialsOf } from "../../facts/lines/review-map.ts";
import { languageFor, treeOf } from "../../languages/index.ts";
import type { Diagnostic } from "../../schema/checks.ts";
import type { FileVersion } from "../../schema/patch.ts";
import type { Submission } from "../../schema/submission.ts";
import type { Query } from "../../syntax/grammar.ts";
import { firstLine, lastLine, type SyntaxNode } from "../../syntax/nodes.ts";

const partFor = (path: string | null) => languageFor(path ?? "")?.suppressions;

function onItsLine(query: Query | undefined, file: FileVersion, { path, line = 0 }: Diagnostic): SyntaxNode[] {
  const root = path === file.path && treeOf(file);
  return root && query ? query.findAll(root).filter((node) => firstLine(node) <= line && line <= lastLine(node)) : [];
}

/** Tools count missing stubs, missing annotations and unused imports as style. */
export const isHarmless = (file: FileVersion, hidden: Diagnostic): boolean =>
  hidden.kind === "style" || onItsLine(partFor(file.path)?.optionalImports, file, hidden).length > 0;

/** Whether the error foretells a crash on any run of its line. A linter's finding, or a value that may be null, does not. */
function wouldCrash(file: FileVersion, hidden: Diagnostic): boolean {
  const { kind, code, message } = hidden;
  const { survivesRuns, lenientReads } = partFor(file.path) ?? {};
  if (kind === "bug" || survivesRuns?.test(`${code}: ${message}`)) return false;
  const missing = kind === "unresolved" ? message.match(/[\w$]+(?=['"`])/)?.[0] : undefined;
  return !onItsLine(lenientReads, file, hidden).some((name) => name.text() === missing);
}

/** Passing tests run all of its line and depend on the result, so the crash that it foretells does not happen. */
export function isRefuted(submission: Submission, file: FileVersion, hidden: Diagnostic): boolean {
  if (hidden.path !== file.path || !mutationsFor(file) || !wouldCrash(file, hidden)) return false;
  const inFile = trialsOf(submission).filter(({ path, kind }) => path === file.path && kind !== "old-form");
  const onLine = inFile.filter(({ lines }) => lines.includes(hidden.line ?? 0));
  if (onLine.some(({ outcome }) => outcome === "unreached")) return false;
  const witnesses = onItsLine(partFor(file.path)?.runOnLoad, file, hidden).length > 0 ? inFile : onLine;
  return witnesses.some(({ outcome }) => outcome === "noticed");
}
