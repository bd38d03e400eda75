/** A small library for sharing a bill, with three faults for the issues to name. All amounts are in cents. */
export const SAMPLE_FILES: Record<string, string> = {
  "package.json": `{
  "name": "bill",
  "private": true,
  "type": "module",
  "scripts": { "test": "node --test" }
}
`,
  "README.md": "# bill\n\nShares a restaurant bill. All amounts are whole cents.\n",
  "src/split.js": `export function split(cents, people) {
  const share = Math.floor(cents / people);
  return Array.from({ length: people }, () => share);
}
`,
  "src/format.js": `export function format(cents) {
  return "$" + (cents / 100).toFixed(2);
}
`,
  "src/tip.js": `export function tip(cents, percent) {
  return Math.floor((cents * percent) / 100);
}
`,
  "test/split.test.js": testFile("split", "splits a bill evenly", "assert.deepEqual(split(900, 3), [300, 300, 300]);"),
  "test/format.test.js": testFile("format", "always shows two decimals", 'assert.equal(format(1250), "$12.50");'),
  "test/tip.test.js": testFile("tip", "gives a tip in whole cents", "assert.equal(tip(1008, 10), 100);"),
};

function testFile(subject: string, title: string, assertion: string): string {
  return `import assert from "node:assert/strict";
import { test } from "node:test";
import { ${subject} } from "../src/${subject}.js";

test("${title}", () => {
  ${assertion}
});
`;
}
