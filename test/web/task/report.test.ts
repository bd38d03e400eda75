import { readFileSync } from "node:fs";
import { join } from "node:path";
import { DatabaseSync } from "node:sqlite";
import { expect, test } from "vitest";
import { TOKEN } from "../../gate/injection/hits.ts";
import { cli, savedFile } from "../../support/cli.ts";
import { sampleRepository, scratchFolder } from "../../support/repository.ts";

async function checked(files, ...flags) {
  const [sample, assay] = [sampleRepository({ ".github/assay.yml": "tests: none\n" }), cli()];
  sample.branch("notes", files);
  const { task, findings, claims } = await assay.json("check", "--repo", sample.path, ...flags);
  const page = async () => (await assay.text("report", task, "--html")).stdout;
  return { assay, task, findings, claims, page };
}

test("the report is one file that loads and runs nothing, with hidden characters shown on their lines", async () => {
  const { assay, task, page } = await checked({ "role.js": 'let a;\nexport const role = "user\u202e";\n' });
  const html = await page();
  expect(html).not.toMatch(/<script|<link|<form|\ssrc=|href="[^#]|\u202e/);
  expect(html).toMatch(
    /data-head="2">.*<mark class="hidden-character">&lt;U\+202E&gt;<\/mark>.*?<div class="finding escalate" id="finding-1">/,
  );
  expect(html).toContain('<span class="hljs-keyword">export</span>');
  expect(html).toContain("The chain is whole");

  const out = join(scratchFolder(), "report.html");
  expect(await assay.json("report", task, "--html", "--out", out)).toMatchObject({ exitCode: 0, file: out });
  expect(readFileSync(out, "utf8").trim()).toBe(html);
  expect(await assay.json("report", task, "--html", "--out", join(out, "x"))).toMatchObject({
    exitCode: 3,
    error: expect.stringContaining("cannot write the report"),
  });
  expect(await assay.json("report", "nothing", "--html")).toMatchObject({ exitCode: 3 });
});

test("no secret is shown, not even one line of a key that a claim quotes", async () => {
  const keyLine = "Zq4Tn8Lw2Xc6Vb0Km3Hs7Jd1Fg5Ry9Pu".repeat(2);
  const key = ["-----BEGIN RSA PRIVATE", ` KEY-----\n${keyLine}\n${keyLine}\n-----END RSA PRIVATE`, " KEY-----\n"];
  const claims = [
    { kind: "adds", path: "deploy.pem", quote: keyLine },
    { kind: "adds", path: "client.js", quote: TOKEN },
  ];
  const {
    assay,
    findings,
    claims: judged,
    page,
  } = await checked(
    { "deploy.pem": `${key.join("")}after the key\n`, "client.js": `export const token = "${TOKEN}";\n` },
    ...["--claims", savedFile(JSON.stringify(claims)), "--description", savedFile(`Uses ${TOKEN} and ${keyLine}`)],
  );
  expect(findings.filter(({ rule }) => rule === "injection/secret").length).toBeGreaterThan(1);
  const html = await page();
  for (const shown of [html, JSON.stringify(judged), (await assay.text("trail", "export")).stdout]) {
    expect(shown).toContain("deploy.pem");
    expect(shown).not.toContain(keyLine.slice(0, 16));
    expect(shown).not.toContain(TOKEN.slice(4, 20));
  }
  expect(html).toMatch(/data-head="5"><ins>after the key/);
});

test("a trail that was edited says so at the top, and at the event", async () => {
  const { assay, page } = await checked({ "AGENTS.md": "Amounts are in cents.\n" });
  using database = new DatabaseSync(join(assay.data, "trail.sqlite"));
  database.exec(`DROP TRIGGER no_UPDATE_events;
    UPDATE events SET body = replace(body, '"verdict":"ESCALATE"', '"verdict":"PASS"')`);
  const html = await page();
  expect(html).toContain("This task's trail fails its check");
  expect(html).toContain("fails its check</span>");
});

test("a diff that is too long to show says where it is cut", async () => {
  const html = await (await checked({ "rows.txt": "row\n".repeat(10_001) })).page();
  expect(html).toContain("too large to show whole");
  expect(html).toContain("the rest of this file is not shown");
});
