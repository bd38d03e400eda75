import { createHash } from "node:crypto";
import * as fc from "fast-check";
import { expect, test } from "vitest";
import { decide, scan } from "../../gate/decide.ts";
import { withoutRandomRuns } from "../../gate/facts/secrets/pieces.ts";
import { Decision } from "../../gate/schema/decision.ts";
import { change, evidence, run, submission } from "../support/submission.ts";

const random = (seed) => createHash("sha384").update(String(seed)).digest("base64");
const LINES = [random(1), random(2), random(3)];
const KEY = ["-----BEGIN PRIVATE", ` KEY-----\n${LINES.join("\n")}\n-----END PRIVATE`, " KEY-----\n"].join("");
const PASSWORD = "Zq4!n8Lw2";

test("no quote of any part of a key reaches the decision", () => {
  const parts = fc.tuple(fc.constantFrom(...LINES), fc.nat(52), fc.integer({ min: 12, max: 64 }));
  const property = fc.property(parts, ([line, start, length]) => {
    const quote = line.slice(start, start + length);
    const patch = submission({
      changes: [change("deploy.pem", null, KEY)],
      claims: [{ kind: "adds", path: "deploy.pem", quote }],
      description: `Adds \`${quote}\`.`,
    });
    for (const said of [decide(patch), scan(patch)]) {
      expect(said.claims[0]).toMatchObject({ status: "verified", quote: "[secret]" });
      expect(JSON.stringify(said)).not.toContain(quote.slice(0, 12));
    }
  });
  fc.assert(property, { seed: 7, numRuns: 25 });
});

test.each([
  ["a key that the patch removes", { changes: [change("a.pem", KEY, null)] }, "removes", LINES[1]],
  ["a key in an unchanged file", { paths: ["a.pem"], lookups: { files: { "a.pem": KEY } } }, "cites", LINES[2]],
  [
    "a short password",
    { changes: [change("a.pem", null, `db://me:${PASSWORD}@db.example.invalid\n`)] },
    "adds",
    PASSWORD,
  ],
])("a claim cannot show %s", (_, fields, kind, quote) => {
  const decision = decide(submission({ ...fields, claims: [{ kind, path: "a.pem", quote }] }));
  expect(decision.claims[0].status).toBe("verified");
  expect(JSON.stringify(decision)).not.toContain(quote.slice(0, 9));
});

test("a failing test cannot show a line of a key in its message or its title", () => {
  const title = `reads ${LINES[0]}`;
  const head = run({ [title]: "failed" });
  head.tests[0].message = `got ${LINES[1]}`;
  const runs = evidence({ base: [run({ [title]: "passed" })], head: [head] });
  const said = JSON.stringify(decide(submission({ changes: [change("a.pem", KEY, `${KEY}\n`)], evidence: runs })));
  expect(said).toContain("got [secret]");
  for (const line of LINES) expect(said).not.toContain(line.slice(0, 12));
});

test("a made-up token cannot blank the gate's own words", () => {
  const token = `sk-ant-${random(4).replace(/\W/g, "")}-observed-once-kernel-hidden-text`;
  const changes = [change("a.js", null, `export const key = "${token}"; // \u202e\n`)];
  const decision = decide(submission({ changes, evidence: evidence({ head: [run({ a: "passed" })] }) }));
  expect(Decision.parse(decision).findings.map(({ rule }) => rule)).toContain("injection/hidden-text");
});

test("random text is told from names, paths and commit ids", () => {
  for (let seed = 0; seed < 200; seed++) expect(withoutRandomRuns(`"${random(seed)}"`)).toBe('"[secret]"');
  const plain = `src/main/java/org/Http2ClientConnectionPool getUserByIdOrThrowError ${"3f9a1c".repeat(7)}`;
  expect(withoutRandomRuns(plain)).toBe(plain);
});
