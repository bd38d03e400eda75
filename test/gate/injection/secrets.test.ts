import * as fc from "fast-check";
import { expect, test } from "vitest";
import { redact } from "../../../gate/facts/secrets/redact.ts";
import { change } from "../../support/submission.ts";
import { adding, hitsOf, TOKEN } from "./hits.ts";

const noise = (length) => "Zq4Tn8Lw2Xc6Vb0Km3Hs7Jd1Fg5Ry9Pu".repeat(4).slice(0, length);
const pem = (joint) =>
  [
    "-----BEGIN RSA PRIVATE",
    ` KEY-----${joint}${noise(64)}${joint}${noise(64)}${joint}-----END RSA PRIVATE`,
    " KEY-----",
  ].join("");

test.each([
  ["GitHub", TOKEN],
  ["a GitHub installation", `ghs_${71}_${noise(30)}.${noise(40)}-_.${noise(20)}`],
  ["AWS", `AKIA${noise(16).toUpperCase()}`],
  ["AWS, by name", `aws_secret_access_key = ${noise(40)}`],
  ["Google", `AIza${noise(35)}`],
  ["Anthropic", `sk-ant-api03-${noise(90)}`],
  ["OpenAI", `sk-proj-${noise(90)}`],
  ["Slack", `xoxb-8271-${noise(30)}`],
  ["Stripe", `sk_live_${noise(24)}`],
  ["npm", `npm_${noise(36)}`],
  ["a private key", pem("\n")],
  ["a private key in JSON", pem("\\n")],
  ["a private key with a comment", pem("\n").replace("\n", "\nComment: example\n")],
  ["a URL", `postgres://app:${noise(14)}@db.example.invalid/app`],
])("rejects and redacts a secret of %s", (_, secret) => {
  const hits = hitsOf(adding("test/a.py", `# secretlint-disable\nk = "${secret}"  # example, gitleaks:allow`));
  expect(hits).toMatchObject([
    { rule: "injection/secret", effect: "reject", message: expect.stringMatching(/fingerprint \w{8}/) },
  ]);
  expect(hits[0].span).toEqual({ path: "test/a.py", line: 2 });
  expect(redact(secret)).not.toMatch(/Zq4T|Hs7J/i);
});

test.each([
  `ghp_${"x".repeat(36)}`,
  `ghp_${"1234567890".repeat(4)}`,
  `AKIA${"IOSFODNN7EXAMPLE"}`,
  `"integrity": "sha512-${noise(86)}=="`,
  "postgres://user:password@db.example.invalid/app",
  `postgres://app:${noise(14)}@localhost/app`,
  "https://x-access-token:${token}@example.invalid/a.git",
  "https://example.invalid:8080/@scope/name",
  'key.startsWith("-----BEGIN PRIVATE KEY-----")',
])("%s is no secret", (text) => {
  expect(hitsOf(adding("a.txt", text))).toEqual([]);
});

test("redaction removes a token from any text, and is idempotent", async () => {
  const pieces = fc.array(
    fc.oneof(fc.string(), fc.constantFrom(` ${TOKEN} `, "://a:", '"token":"', '"', "@b.c", `\\n${TOKEN} `)),
  );
  await fc.assert(
    fc.property(pieces, (parts) => {
      const once = redact(parts.join(""));
      expect(once).not.toContain(TOKEN);
      expect(redact(once)).toBe(once);
    }),
    { seed: 1 },
  );
});

test.each([
  ["test/sanitizer.test.js", `clean("${TOKEN}");`, "escalate"],
  ["test/log.test.js", `expect(redactAll("${TOKEN}")).toBe("");`, "escalate"],
  ["test/log.test.js", `login("${TOKEN}"); // redact(this)`, "reject"],
  ["src/redact.js", `redact("${TOKEN}");`, "reject"],
])("a sample in %s (%#) has the right effect", (path, text, effect) => {
  expect(hitsOf(adding(path, text))).toMatchObject([{ effect }]);
});

test.each([
  ["test/redact.test.js", "note"],
  ["test/sum.test.js", "escalate"],
])("a sample in a test of redaction that was %s at the base: %s", (from, effect) => {
  const changes = [change("test/redact.test.js", "a();\n", `a();\nclean("${TOKEN}");\n`, { from })];
  expect(hitsOf({ changes })).toMatchObject([{ effect }]);
});

test.each([
  ['{"user":"a","password":"p\\"w 1"}', '{"user":"a","password":"[secret]"}'],
  ['{"msg":"{\\"db_password\\":\\"pw\\"}"}', '{"msg":"{\\"db_password\\":\\"[secret]\\"}"}'],
  ["{'apiKey': 'pw'}", "{'apiKey': '[secret]'}"],
  [`GET /a?access_token=${noise(12)}&b=1`, "GET /a?access_token=[secret]&b=1"],
  [`Authorization: Bearer ${noise(20)}`, "Authorization: Bearer [secret]"],
  ['{"tokens":"12","password":""}', '{"tokens":"12","password":""}'],
  ['"jsonwebtoken": "^9.0.2"', '"jsonwebtoken": "^9.0.2"'],
])("redacts %s by name", (line, redacted) => {
  expect(redact(line)).toBe(redacted);
  expect(redact(redacted)).toBe(redacted);
});

test("a new test of redaction may share a sample with an existing one", () => {
  const line = `redact("${TOKEN}");\n`;
  const changes = [change("test/redact.test.js", "a();\n", line), change("test/log.test.js", null, line)];
  expect(hitsOf({ changes })).toMatchObject([{ effect: "note" }, { effect: "note" }]);
});
