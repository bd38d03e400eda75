/** Writes the pages that are made from the code. A test fails when they are out of date. */
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { policyJsonSchema } from "../gate/policy/options.ts";
import { STAGES } from "../gate/schema/finding.ts";
import { ALL_RULES } from "../gate/stages.ts";
import { explanationOf } from "../src/report/rule-text.ts";

const INTRODUCTION = `# Rules

<!-- Made from the rules by script/docs.ts. -->

\`assay explain RULE\` prints any of these. A rule that rejects has proved a fault that a redraft can mend. One that
escalates needs a person. A note blocks nothing. The [policy](policy.md) can relax most rules, and a task can waive many.`;

function rulesPage(): string {
  const sections = STAGES.flatMap((stage) => [
    `## ${stage}`,
    ...ALL_RULES.filter(({ id }) => id.startsWith(`${stage}/`)).map(
      (rule) => `### \`${rule.id}\`\n\n${explanationOf(rule)}`,
    ),
  ]);
  return `${[INTRODUCTION, ...sections].join("\n\n")}\n`;
}

export const generatedPages = (): Record<string, string> => ({
  "docs/rules.md": rulesPage(),
  "docs/policy.schema.json": `${JSON.stringify(policyJsonSchema(), null, 2)}\n`,
});

if (import.meta.main) {
  for (const [path, text] of Object.entries(generatedPages()))
    writeFileSync(join(import.meta.dirname, "..", path), text);
}
