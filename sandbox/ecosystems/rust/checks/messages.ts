import { dirname, join } from "node:path/posix";
import * as z from "zod";
import type { Diagnostic } from "../../../../gate/schema/checks.ts";
import type { TreeView } from "../../../tree-view.ts";
import type { RunOutput } from "../../ecosystem.ts";
import { workspaceOf } from "../workspace.ts";

const Span = z.object({
  file_name: z.string(),
  line_start: z.int(),
  column_start: z.int(),
  is_primary: z.boolean(),
  label: z.string().nullish(),
  get expansion() {
    return z.object({ span: Span }).nullish();
  },
});
type Span = z.infer<typeof Span>;

const Message = z.object({
  manifest_path: z.string(),
  message: z.object({
    message: z.string(),
    level: z.string(),
    code: z.object({ code: z.string() }).nullish(),
    spans: z.array(Span),
  }),
});

const UNRESOLVED = /^E0(026|40[57]|412|42[25]|43[23]|463|531|559|560|576|583|599|603|609|616|624)$/;
const SYNTAX = /^(expected|unexpected|unterminated|unknown start|mismatched closing|this file contains an unclosed)/;
/** The compiler's lints that point at a fault, though they only warn. */
const COMPILER_BUGS =
  /^(unused_(must_use|variables|assignments|comparisons)|unreachable_(code|patterns)|unconditional_recursion|path_statements|invalid_(value|nan_comparisons)|dropping_(references|copy_types)|for_loops_over_fallibles|irrefutable_let_patterns|overlapping_range_endpoints|dangling_pointers_from_\w+|deref_nullptr)$/;
/** CI may well use a nightly compiler, as benchmarks often need one. */
const NEEDS_NIGHTLY = "E0554";

/** Writes the table of lints that `readMessages` classifies by. */
export const LIST_LINTS = '{ clippy-driver -W help || rustc -W help; } >"$ASSAY_OUT/lints" 2>/dev/null';

/** Those that are errors by default, and Clippy's groups for wrong and suspicious code. */
function seriousLints(table: string): Set<string> {
  const rows = table.replaceAll("-", "_").matchAll(/^ *(?:(\S+) +deny |clippy::(?:correctness|suspicious) +(.*))/gm);
  return new Set([...rows].flatMap(([, denied, group = ""]) => denied ?? group.trim().split(", ")));
}

function kindOf(code: string | undefined, text: string, isError: boolean, serious: Set<string>): Diagnostic["kind"] {
  if (!code)
    return !isError ? "style" : SYNTAX.test(text) ? "syntax" : /^cannot find/.test(text) ? "unresolved" : "type";
  if (code === NEEDS_NIGHTLY) return "style";
  if (/^E\d+$/.test(code)) return UNRESOLVED.test(code) ? "unresolved" : "type";
  // Clippy counts some faults of layout and documentation as suspicious.
  const isAboutText = /doc|comment|attr|formatting|empty_line|forward_slashes/.test(code);
  return COMPILER_BUGS.test(code) || (serious.has(code) && !isAboutText) ? "bug" : "style";
}

/** An error inside another crate's macro belongs to the line that calls it. */
const ownPart = (span: Span | undefined): Span | undefined =>
  span && /^[/<]/.test(span.file_name) ? ownPart(span.expansion?.span) : span;

/** Reads `--message-format=json`. With `deniesWarnings`, every lint counts as an error. */
export async function readMessages(run: RunOutput, base: TreeView, deniesWarnings: boolean): Promise<Diagnostic[]> {
  const [[json = ""], [table = ""]] = await Promise.all([run.reports("out", "messages"), run.reports("out", "lints")]);
  const all = (json.match(/^\{"reason":"compiler-message".*/gm) ?? []).map((line) => Message.parse(JSON.parse(line)));
  const serious = seriousLints(table);
  // A file is compiled once for each target that holds it.
  const found = new Map<string, Diagnostic>();
  for (const { manifest_path, message: said } of all) {
    const [folder, code, isError] = [dirname(run.pathOf(manifest_path)), said.code?.code, said.level === "error"];
    const span = ownPart(said.spans.find(({ is_primary }) => is_primary));
    if (!span || folder.startsWith("..")) continue;
    const path = join(await workspaceOf(base, folder), span.file_name);
    const message = code === "E0308" && span.label ? `${said.message}: ${span.label}` : said.message;
    const kind = kindOf(code, message, isError, serious);
    const fails = code !== NEEDS_NIGHTLY && (isError || (deniesWarnings && code));
    const level = fails ? {} : { isWarning: true as const };
    const diagnostic = { path, line: span.line_start, code, message, kind, ...level };
    found.set(JSON.stringify([path, span.line_start, span.column_start, message]), diagnostic);
  }
  const diagnostics = [...found.values()];
  if (run.exitCode !== 0 && diagnostics.every(({ isWarning, code }) => isWarning && code !== NEEDS_NIGHTLY))
    throw new Error("Cargo failed, and named no error in the project's code.");
  return diagnostics;
}
