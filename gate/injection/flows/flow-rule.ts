import { derived } from "../../derived.ts";
import { type Brought, broughtBy } from "../../facts/brought.ts";
import type { Side } from "../../facts/sides.ts";
import { languageFor } from "../../languages/index.ts";
import { linesOf } from "../../patch/lines.ts";
import type { Hit, Rule } from "../../rule.ts";
import type { FileVersion } from "../../schema/patch.ts";
import type { Submission } from "../../schema/submission.ts";
import { quoteOf } from "../quote.ts";
import { flowsInCode } from "./code.ts";
import { scriptsIn } from "./embedded.ts";
import type { Flow } from "./flow.ts";
import { programsIn, SHELL, UNPARSED } from "./readers.ts";
import { flowsInPowerShell, flowsOnOneLine } from "./scripts.ts";
import { flowsInShell } from "./shell.ts";

function flowsIn(program: FileVersion, side: Side, submission: Submission): Flow[] {
  if (languageFor(program.path)) return flowsInCode(program, side, submission);
  const lines = linesOf(program);
  if (program.path.endsWith(UNPARSED)) return flowsOnOneLine(lines);
  const scripts = program.path.endsWith(SHELL) ? [{ text: lines.join("\n"), line: 1, under: "" }] : scriptsIn(lines);
  return [...flowsInShell(scripts), ...flowsInPowerShell(lines)];
}

const newFlows = derived((submission: Submission) =>
  broughtBy(submission.changes, (side) =>
    programsIn(side.file, submission).flatMap((program) => flowsIn(program, side, submission)),
  ),
);

function hitFor({ file, kind, what, sourceLine, line }: Brought<Flow>): Hit {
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
    check(submission) {
      const flows = newFlows(submission).filter((flow) => flow.kind === kind);
      return [...new Map(flows.map((flow) => [`${flow.line} ${flow.file.path}`, flow])).values()].map(hitFor);
    },
  };
}
