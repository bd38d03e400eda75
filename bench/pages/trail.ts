import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { DatabaseSync } from "node:sqlite";
import { execa } from "execa";
import * as z from "zod";
import { openTrail } from "../../src/trail/open.ts";
import { canonical, hashOf } from "../../src/trail/record.ts";
import { ASSAY } from "../assay.ts";

const FILES = 10;
const SPAN_MS = 30 * 86_400_000;

const fiveLines = (n: number): string =>
  `export function scale${n}(list) {\n  const factor = ${n} / list.length; // of the whole\n  return list.map((each) => \`\${each * factor} units\`);\n}\n\n`;

/** Gates a patch of that many lines of JavaScript, which is held because it has no tests. Gives its task. */
export async function heldTask(repo: string, data: string, lines: number): Promise<string> {
  const git = (...args: string[]) =>
    execa("git", ["-C", repo, "-c", "user.name=Bench", "-c", "user.email=bench@example.invalid", ...args]);
  mkdirSync(repo);
  await git("init", "-b", "main");
  await git("commit", "--allow-empty", "-m", "Start");
  await git("checkout", "-b", "scales");
  const functions = Array.from({ length: lines / FILES / 5 }, (_, n) => fiveLines(n));
  for (let file = 0; file < FILES; file++)
    writeFileSync(join(repo, `scale${file}.js`), functions.join("").replaceAll("scale", `scale${file}x`));
  await git("add", "-A");
  await git("commit", "-m", "Add the scales");
  const { stdout } = await execa(ASSAY, ["check", "--repo", repo, "--data", data, "--json"], { reject: false });
  return z.object({ task: z.string(), verdict: z.literal("ESCALATE") }).parse(JSON.parse(stdout)).task;
}

/** Adds signed copies of a task, spread over the last 30 days. One transaction, since a sync for each would be slow. */
export async function copyTask(data: string, original: string, copies: number): Promise<void> {
  const trail = await openTrail(data, {});
  const records = await trail.read(original);
  const { sign } = trail.signer();
  await trail.close();
  using database = new DatabaseSync(join(data, "trail.sqlite"));
  const insert = database.prepare("INSERT INTO events (task, position, repository, type, body) VALUES (?, ?, ?, ?, ?)");
  database.exec("BEGIN");
  for (let copy = 0; copy < copies; copy++) {
    const task = `copy-${copy}`;
    const earlier = SPAN_MS * (1 - copy / copies);
    let previous: string | null = null;
    for (const record of records) {
      const signed = { ...record, task, at: new Date(Date.parse(record.at) - earlier).toISOString(), previous };
      const hash = hashOf(signed);
      const body = canonical({ ...signed, hash, signature: sign(hash) });
      insert.run(task, record.position, record.repository, record.event.type, body);
      previous = hash;
    }
  }
  database.exec("COMMIT");
}
