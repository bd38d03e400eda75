import type { Finding } from "../../gate/schema/finding.ts";
import { ALL_RULES } from "../../gate/stages.ts";
import { MEANINGS, type Review, remarkOn, type Stretch } from "./review.ts";

const LEVELS = { reject: "error", escalate: "warning", note: "note" } as const;

/** Code scanning shows 5,000 results of a run. */
const MOST_STRETCHES = 1000;

/** Findings, and then the lines to read, as a SARIF 2.1.0 log. */
export function sarifOf(findings: Finding[], review: Review | null = null): object {
  const found = new Set(findings.map(({ rule }) => rule));
  const rules = ALL_RULES.filter(({ id }) => found.has(id)).map(({ id, summary, detail, settle, effect }) => ({
    id,
    shortDescription: { text: summary },
    fullDescription: { text: detail },
    help: { text: settle },
    defaultConfiguration: { level: LEVELS[effect] },
  }));
  const stretches = review?.stretches.slice(0, MOST_STRETCHES) ?? [];
  const statuses = [...new Set(stretches.map(({ status }) => status))].map((status) => ({
    id: `lines/${status}`,
    shortDescription: { text: MEANINGS[status] },
    fullDescription: { text: `${MEANINGS[status]} That holds no patch, unless the policy has \`require\`.` },
    help: { text: "Read the code, or add a test that depends on it." },
    defaultConfiguration: { level: "note" },
  }));
  const run = {
    tool: { driver: { name: "Assay", rules: [...rules, ...statuses] } },
    ...(review && { properties: { proof: review.proof, summary: review.tally, before: review.before } }),
    results: [...findings.map(resultOf), ...stretches.map(lineResultOf)],
  };
  return { version: "2.1.0", runs: [run] };
}

const uriOf = (path: string): string => path.split("/").map(encodeURIComponent).join("/");

/** In a SARIF message, brackets make a link. */
const plainMessage = (text: string): object => ({ text: text.replace(/[[\]]/g, "\\$&") });

function lineResultOf(stretch: Stretch): object {
  const { path, first: startLine, last: endLine, status } = stretch;
  return {
    ruleId: `lines/${status}`,
    level: "note",
    message: plainMessage(remarkOn(stretch)),
    locations: [{ physicalLocation: { artifactLocation: { uri: uriOf(path) }, region: { startLine, endLine } } }],
  };
}

function resultOf({ rule, effect, message, settle, settledBy, span, waivedBy }: Finding): object {
  // Code scanning refuses a result with no file, so one that rests on no file is put on the repository's root.
  const uri = uriOf(span?.path ?? ".");
  const startLine = (span?.path && !span.side && span.line) || 1;
  return {
    ruleId: rule,
    level: LEVELS[effect],
    message: plainMessage(`${message} To settle: ${settle}`),
    locations: [{ physicalLocation: { artifactLocation: { uri }, region: { startLine } } }],
    properties: { settledBy },
    ...(waivedBy && { suppressions: [{ kind: "external", justification: waivedBy }] }),
  };
}
