import type { Diagnostic } from "../../../../gate/schema/checks.ts";
import type { RunOutput } from "../../ecosystem.ts";

const ANNOTATION = /^::(error|warning) (.*?)::(.*)$/;

const unescaped = (text: string): string => text.replace(/%(25|0A|0D|2C|3A)/g, decodeURIComponent);

/** Reads GitHub's workflow commands: the one report of Biome and oxlint that keeps its form between releases. */
export function readAnnotations(run: RunOutput, kindOf: (title: string) => Diagnostic["kind"]): Diagnostic[] {
  const diagnostics = run.stdout.split(/\r?\n/).flatMap((text): Diagnostic[] => {
    const [, level, fields = "", message = ""] = ANNOTATION.exec(text) ?? [];
    if (!level) return [];
    const pairs = fields.matchAll(/(\w+)=(.*?)(?=,\w+=|$)/g).map(([, key, value = ""]) => [key, unescaped(value)]);
    const { file, line, title = "" }: Record<string, string | undefined> = Object.fromEntries(pairs);
    return [
      {
        path: file ? run.pathOf(file) : null,
        ...(Number(line) > 0 && { line: Number(line) }),
        code: title,
        message: unescaped(message),
        kind: kindOf(title),
        ...(level === "warning" && { isWarning: true }),
      },
    ];
  });
  if (run.exitCode !== 0 && diagnostics.length === 0) throw new Error("The linter failed, and named no error.");
  return diagnostics;
}
