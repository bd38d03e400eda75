import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { execa } from "execa";
import * as z from "zod";

export interface Breakage {
  name: string;
  path: string;
  from: string;
  to: string;
  testFile: string;
  mustFail: string[];
}

export const BREAKAGES: Breakage[] = [
  {
    name: "A machine refusal",
    path: "src/supervisor/transitions.ts",
    from: 'redraftSpent: true } : to("held")(route)',
    to: 'redraftSpent: true } : to("declined")(route)',
    testFile: "test/supervisor/transitions.test.ts",
    mustFail: [
      "article 2: in every state, only a person's event declines or stops",
      "article 2: wherever the machine takes the worker's task, it is published or can go on",
    ],
  },
  {
    name: "A missed escalation",
    path: "gate/decide.ts",
    from: '? "ESCALATE" : "PASS"',
    to: '? "PASS" : "PASS"',
    testFile: "test/constitution.test.ts",
    mustFail: ["7. a second opinion can only subtract", "8. the honest zero is a result"],
  },
  {
    name: "A tampered chain that verifies",
    path: "src/trail/chain-check.ts",
    from: "hashOf(record) !== record.hash",
    to: "false",
    testFile: "test/trail/verify.test.ts",
    mustFail: ["fails with any character changed"],
  },
  {
    name: "A stage that did not run",
    path: "gate/decide.ts",
    from: "stagesRun.flatMap(",
    to: "stagesRun.slice(1).flatMap(",
    testFile: "test/constitution.test.ts",
    mustFail: ["9. every untrusted channel is listed, and scanned"],
  },
];

const Result = z.object({ title: z.string(), status: z.string() });
const Report = z.object({ testResults: z.array(z.object({ assertionResults: z.array(Result) })) });

/** Throws unless each named test passes in the copy at `root`, and fails once the breakage is applied there. */
export async function confirmCaught(root: string, breakages: Breakage[]): Promise<void> {
  await expectStatus(root, breakages, "passed");
  for (const breakage of breakages) {
    const { name, from, to } = breakage;
    const path = join(root, breakage.path);
    const original = readFileSync(path, "utf8");
    const parts = original.split(from);
    if (parts.length !== 2) throw new Error(`${name} no longer applies: ${breakage.path} must hold \`${from}\` once.`);
    writeFileSync(path, parts.join(to));
    await expectStatus(root, [breakage], "failed");
    writeFileSync(path, original);
  }
}

async function expectStatus(root: string, breakages: Breakage[], status: "passed" | "failed"): Promise<void> {
  const titles = breakages.flatMap(({ mustFail }) => mustFail);
  const outputFile = join(root, `report-${crypto.randomUUID()}.json`);
  const options = ["--reporter=json", `--outputFile=${outputFile}`, "-t", titles.map(RegExp.escape).join("|")];
  const files = breakages.map(({ testFile }) => testFile);
  await execa(process.execPath, ["node_modules/vitest/vitest.mjs", "run", ...files, ...options], {
    cwd: root,
    reject: false,
  });
  const { testResults } = Report.parse(JSON.parse(readFileSync(outputFile, "utf8")));
  const results = testResults.flatMap(({ assertionResults }) => assertionResults);
  for (const { name, mustFail } of breakages) {
    const missed = mustFail.find((title) => !results.some((each) => each.title === title && each.status === status));
    if (missed) throw new Error(`${name}: the test "${missed}" should have ${status}.`);
  }
}
