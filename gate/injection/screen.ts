import { redactShapes } from "../facts/secrets/redact.ts";
import type { Finding } from "../schema/finding.ts";
import type { Channel } from "./channels.ts";
import { linesIn, type Passage } from "./passages.ts";
import { textRules } from "./rules.ts";
import { detectionsIn, hitFor } from "./text-rule.ts";

/** Text that a model is about to read, with secrets redacted and other hits withheld, and a note of each. */
export function screen(channel: Channel, text: string): { text: string; findings: Finding[] } {
  const passage: Passage = { channel, text, firstLine: 1 };
  const lines = [...linesIn(passage)];
  const findings: Finding[] = [];
  for (const rule of textRules) {
    for (const detection of detectionsIn(rule, passage)) {
      const { message, span } = hitFor(rule, passage, detection);
      findings.push({ rule: rule.id, effect: "note", message, settle: rule.settle, settledBy: "reviewer", span });
      if (!rule.confidential) lines.fill(`[withheld: ${rule.id}]`, detection.first, detection.last + 1);
    }
  }
  // A model must read code exactly to edit it, so a value is not removed for its name alone.
  return { text: redactShapes(lines.join("\n")), findings };
}
