import type { Finding } from "../../gate/schema/finding.ts";
import { ALL_RULES } from "../../gate/stages.ts";

const LEVELS = { reject: "error", escalate: "warning", note: "note" } as const;

/** Findings as a SARIF 2.1.0 log. */
export function sarifOf(findings: Finding[]): object {
  const found = new Set(findings.map(({ rule }) => rule));
  const rules = ALL_RULES.filter(({ id }) => found.has(id)).map(({ id, summary, detail, settle, effect }) => ({
    id,
    shortDescription: { text: summary },
    fullDescription: { text: detail },
    help: { text: settle },
    defaultConfiguration: { level: LEVELS[effect] },
  }));
  return { version: "2.1.0", runs: [{ tool: { driver: { name: "Assay", rules } }, results: findings.map(resultOf) }] };
}

function resultOf({ rule, effect, message, settle, span, waivedBy }: Finding): object {
  // Code scanning refuses a result with no file, so one that rests on no file is put on the repository's root.
  const uri = span?.path?.split("/").map(encodeURIComponent).join("/") ?? ".";
  const startLine = (span?.path && !span.side && span.line) || 1;
  return {
    ruleId: rule,
    level: LEVELS[effect],
    // In a SARIF message, brackets make a link.
    message: { text: `${message} To settle: ${settle}`.replace(/[[\]]/g, "\\$&") },
    locations: [{ physicalLocation: { artifactLocation: { uri }, region: { startLine } } }],
    ...(waivedBy && { suppressions: [{ kind: "external", justification: waivedBy }] }),
  };
}
