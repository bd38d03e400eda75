import * as z from "zod";
import type { Diagnostic } from "../../../../gate/schema/checks.ts";

type PathOf = (printed: string) => string;

const PLACED = /^(?:vet: )?(\S.*?\.go):(\d+)(?::\d+)?: (.*)/gm;
const SYNTAX = /^(syntax error|expected |missing ',' |illegal |invalid character|newline in )|not terminated/;
const UNRESOLVED =
  /\bundefined\b|^unknown field|not exported|is not in (std|GOROOT)|no required module provides|cannot find module|could not import/;

/** Staticcheck's families of likely faults, less its deprecations; and linters that look for faults. */
const FINDS_BUGS =
  /^(SA(?!1019|6)\d+|govet|errcheck|ineffassign|bodyclose|sqlclosecheck|rowserrcheck|nilerr|nilnesserr|durationcheck|makezero|asasalint|bidichk|exportloopref|spancheck)$/;
const VET_STYLE = /^(composites|shadow|fieldalignment)$/;

const kindOfError = (message: string): Diagnostic["kind"] =>
  SYNTAX.test(message) ? "syntax" : UNRESOLVED.test(message) ? "unresolved" : "type";

/** What the compiler, `go list` and gofmt print. Errors in dependencies are nobody's here. */
export function compileErrors(output: string, pathOf: PathOf): Diagnostic[] {
  const all = [...output.matchAll(PLACED)].flatMap(([, printed = "", line, message = ""]): Diagnostic[] => {
    const path = pathOf(printed);
    if (path.startsWith("../") || message === "too many errors") return [];
    return [{ path, line: Number(line) || undefined, message, kind: kindOfError(message) }];
  });
  return distinct(all);
}

/** A package is compiled once by itself, and once more with its tests. */
const distinct = (all: Diagnostic[]): Diagnostic[] => [
  ...new Map(all.map((each) => [JSON.stringify(each), each])).values(),
];

const VetFindings = z.array(z.object({ posn: z.string(), message: z.string() }));
const VetReport = z.record(z.string(), z.record(z.string(), z.union([VetFindings, z.object({ error: z.string() })])));

/** `go vet -json` prints an object for each package, and the errors of those that do not compile as text. */
export function vetFindings(output: string, pathOf: PathOf): Diagnostic[] {
  const packages = (output.match(/^\{$[\s\S]*?^\}$/gm) ?? []).flatMap((json) =>
    Object.values(VetReport.parse(JSON.parse(json))),
  );
  const findings = packages.flatMap(Object.entries<z.infer<typeof VetReport>[string][string]>).flatMap(([code, own]) =>
    (Array.isArray(own) ? own : []).map(({ posn, message }): Diagnostic => {
      const [, printed = posn, line] = posn.match(/^(.*?):(\d+)(:\d+)?$/) ?? [];
      const kind = VET_STYLE.test(code) ? "style" : "bug";
      return { path: pathOf(printed), line: Number(line) || undefined, code, message, kind };
    }),
  );
  return [...compileErrors(output, pathOf), ...distinct(findings)];
}

function linted(code: string, message: string, file: string, line: number, pathOf: PathOf): Diagnostic[] {
  const place = { path: file ? pathOf(file) : null, line: line || undefined };
  if (code === "compile" || code === "typecheck") {
    const inside = compileErrors(message, pathOf);
    return inside.length > 0 ? inside : [{ ...place, message, kind: kindOfError(message) }];
  }
  const [, inner = code] = message.match(/^(\w+): /) ?? [];
  const isBug = code === "staticcheck" ? FINDS_BUGS.test(inner) : FINDS_BUGS.test(code) && !VET_STYLE.test(inner);
  return [{ ...place, code, message, kind: isBug ? "bug" : "style" }];
}

const StaticcheckFinding = z.object({
  code: z.string(),
  severity: z.string(),
  location: z.object({ file: z.string(), line: z.int() }),
  message: z.string(),
});

export function staticcheckFindings(stdout: string, pathOf: PathOf): Diagnostic[] {
  const findings = (stdout.match(/^\{.*/gm) ?? []).map((json) => StaticcheckFinding.parse(JSON.parse(json)));
  return findings.flatMap(({ code, severity, location: { file, line }, message }) =>
    linted(code, message, file, line, pathOf).map((each) => ({
      ...each,
      ...(severity !== "error" && { isWarning: true as const }),
    })),
  );
}

const GolangciReport = z.object({
  Issues: z
    .array(
      z.object({ FromLinter: z.string(), Text: z.string(), Pos: z.object({ Filename: z.string(), Line: z.int() }) }),
    )
    .nullable(),
});

export const golangciFindings = (json: string, pathOf: PathOf): Diagnostic[] =>
  (GolangciReport.parse(JSON.parse(json)).Issues ?? []).flatMap(({ FromLinter, Text, Pos }) =>
    linted(FromLinter, Text, Pos.Filename, Pos.Line, pathOf),
  );
