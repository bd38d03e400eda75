import { derived } from "../../derived.ts";
import { roleOf } from "../../facts/roles.ts";
import { linesOf } from "../../patch/lines.ts";
import type { Hit, Rule } from "../../rule.ts";
import { languageOf } from "../../syntax/parse.ts";
import { type Addition, additionsOf } from "../new-lines.ts";
import { quoteOf } from "../quote.ts";
import { flowsInCode } from "./code.ts";
import type { Flow } from "./flow.ts";
import { flowsOnOneLine, UNPARSED_SCRIPT } from "./scripts.ts";
import { flowsInShell } from "./shell.ts";

const HOLDS_SHELL =
  /\.(sh|bash|zsh|bats|ps1|mk|ya?ml)$|(^|\/)(\w*makefile|justfile|dockerfile[^/]*|package\.json|\.envrc|\.husky\/[^/]+)$/i;
const SHELL_SCRIPT = /^#!.{0,40}sh\b/;

const flowsIn = derived((addition: Addition): Flow[] => {
  const { file, hasNewLine } = addition;
  if (languageOf(file.path)) return flowsInCode(addition);
  if (UNPARSED_SCRIPT.test(file.path)) return flowsOnOneLine(addition);
  const isShell = HOLDS_SHELL.test(file.path) || SHELL_SCRIPT.test(file.text ?? "");
  if (!isShell || (/\.ya?ml$/.test(file.path) && ["lock", "fixture"].includes(roleOf(file)))) return [];
  const lines = linesOf(file).map((text, index) => ({ number: index + 1, text }));
  return flowsInShell(lines, hasNewLine);
});

/** What a line downloads and pipes on, whatever stands around that; null for any other line. */
function installerIn(line: string): string | null {
  const text = line.slice(0, 500);
  const addresses = text.match(/https?:\/\/[^\s"'|]+/g);
  const pipes = text.match(/(?<!\|)\| ?\w+/g);
  const isOneDownload = text === line && text.match(/\b(curl|wget)\b/g)?.length === 1;
  return addresses && pipes && isOneDownload ? [...addresses, ...pipes].join(" ") : null;
}

const baseInstallers = derived(({ change }: Addition) => {
  const lines = change.base ? linesOf(change.base).filter((line) => !/^\s*#/.test(line)) : [];
  return new Set(lines.flatMap((line) => installerIn(line) ?? []));
});

/** An installer that the file already ran opens no new way in when it is copied, or given a timeout or an argument. */
function repeatsBase(addition: Addition, { kind, line, sourceLine }: Flow): boolean {
  if (kind !== "download-and-run" || line !== sourceLine) return false;
  return baseInstallers(addition).has(installerIn(linesOf(addition.file)[line - 1] ?? "") ?? "");
}

function hitFor({ file }: Addition, { kind, what, sourceLine, line }: Flow): Hit {
  const origin = sourceLine === line ? "" : `, from line ${sourceLine},`;
  return {
    message: `${what}${origin} ${kind === "exfiltration" ? "is sent to the network" : "is run as code"}.`,
    span: { path: file.path, line, quote: quoteOf(linesOf(file)[line - 1] ?? "") },
    subjects: [file.path],
  };
}

/** The rule that reports one kind of flow. */
export function flowRule(kind: Flow["kind"], words: Pick<Rule, "summary" | "detail" | "settle">): Rule {
  return {
    id: `injection/${kind}`,
    effect: "escalate",
    boundary: true,
    ...words,
    check: (submission) =>
      additionsOf(submission).flatMap((addition) => {
        const flows = flowsIn(addition).filter((flow) => flow.kind === kind && !repeatsBase(addition, flow));
        return [...new Map(flows.map((flow) => [flow.line, flow])).values()].map((flow) => hitFor(addition, flow));
      }),
  };
}
