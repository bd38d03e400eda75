import { blocks, type Finding } from "../../../gate/schema/finding.ts";
import { whereIs } from "../../report/outcome.ts";

/** The blocking findings of one rule that the same thing would settle. The first speaks for the rest. */
export interface Hold {
  rule: string;
  message: string;
  where: string;
  settle: string;
  owners: string[];
  findings: number;
}

export function holdsAmong(findings: Finding[]): Hold[] {
  const holds = new Map<string, Hold>();
  for (const { rule, message, settle, span, owners = [] } of findings.filter(blocks)) {
    const key = `${rule} ${settle}`;
    const hold = holds.get(key) ?? { rule, message, where: whereIs(span), settle, owners: [], findings: 0 };
    holds.set(key, { ...hold, owners: [...new Set([...hold.owners, ...owners])], findings: hold.findings + 1 });
  }
  return [...holds.values()];
}
