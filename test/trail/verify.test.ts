import { statSync } from "node:fs";
import { join } from "node:path";
import { DatabaseSync } from "node:sqlite";
import * as fc from "fast-check";
import { describe, expect, onTestFinished, test } from "vitest";
import { exportLines, verifyExport } from "../../src/trail/export.ts";
import { openTrail } from "../../src/trail/open.ts";
import { canonical, hashOf } from "../../src/trail/record.ts";
import { verifyTrail } from "../../src/trail/verify.ts";
import { opened } from "../support/opening.ts";
import { scratchFolder } from "../support/repository.ts";

async function filledTrail() {
  const folder = scratchFolder();
  const trail = await openTrail(folder, {});
  onTestFinished(() => trail.close());
  for (const task of ["a", "b"]) {
    let tip = await trail.append(
      { task, repository: "example/one" },
      { ...opened(), exact: await trail.putBlob(task) },
    );
    for (const by of ["one", "two"]) tip = await trail.append(tip, { type: "retried", by });
  }
  const expected = { keys: [(await trail.signer()).key], heads: [] };
  return { folder, trail, expected, lines: await Array.fromAsync(exportLines(trail)) };
}

describe("an export", () => {
  test("verifies as it is, and as Windows saves it", async () => {
    const { lines, expected } = await filledTrail();
    expect(await verifyExport(lines, expected)).toMatchObject({ ok: true, tasks: 2, events: 6, keysPinned: true });
    const saved = [`\ufeff${lines[0]}\r`, "", ...lines.slice(1).map((line) => `${line}\r`), ""];
    expect(await verifyExport(saved, { keys: [], heads: [] })).toMatchObject({ ok: true, keysPinned: false });
  });

  test("fails with any lines dropped, moved or repeated", async () => {
    const { lines, expected } = await filledTrail();
    const picks = fc.oneof(
      fc.subarray(lines),
      fc.shuffledSubarray(lines, { minLength: 6 }),
      fc.array(fc.constantFrom(...lines)),
    );
    const property = fc.property(
      picks,
      async (picked) => (await verifyExport(picked, expected)).ok === (picked.join() === lines.join()),
    );
    await fc.assert(property, { seed: 1, numRuns: 200 });
  });

  test("fails with any character changed", async () => {
    const { lines, expected } = await filledTrail();
    const text = lines.join("\n");
    const property = fc.property(fc.nat(text.length - 1), async (at) => {
      const edited = text.slice(0, at) + (text[at] === "7" ? "8" : "7") + text.slice(at + 1);
      return !(await verifyExport(edited.split("\n"), expected)).ok;
    });
    await fc.assert(property, { seed: 2, numRuns: 200 });
  });

  test("fails when someone else rewrote and signed all of it", async () => {
    const [ours, theirs] = [await filledTrail(), await filledTrail()];
    expect((await verifyExport(theirs.lines, ours.expected)).problems).toEqual([
      expect.stringContaining("unknown key"),
    ]);
  });
});

describe("a SQLite trail", () => {
  const unguarded = (folder) => {
    const database = new DatabaseSync(join(folder, "trail.sqlite"));
    onTestFinished(() => database.close());
    for (const { name } of database.prepare("SELECT name FROM sqlite_master WHERE type = 'trigger'").all())
      database.exec(`DROP TRIGGER ${name}`);
    return database;
  };

  test("refuses updates and deletes, and is private", async () => {
    const { folder } = await filledTrail();
    const database = new DatabaseSync(join(folder, "trail.sqlite"));
    expect(() => database.exec("DELETE FROM events")).toThrow("append-only");
    expect(() => database.exec("UPDATE blobs SET bytes = ''")).toThrow("append-only");
    database.close();
    for (const file of ["trail.sqlite", "signing-key.pem"]) expect(statSync(join(folder, file)).mode & 0o077).toBe(0);
  });

  test.each([
    ["UPDATE events SET body = replace(body, 'two', 'ten')", "content was changed"],
    ["DELETE FROM events WHERE task = 'a' AND position = 2", "dropped or moved"],
    ["DELETE FROM events WHERE task = 'b' AND position = 3", "some were dropped"],
    ["DELETE FROM events WHERE task = 'a'", "some were dropped"],
    ["UPDATE events SET id = 99 WHERE id = 2", "dropped or moved"],
    ["UPDATE events SET position = 9 WHERE id = 2", "out of order"],
    ["UPDATE blobs SET bytes = x'00'", "missing or was changed"],
  ])("fails after %s", async (statement, problem) => {
    const { folder, trail, expected } = await filledTrail();
    unguarded(folder).exec(statement);
    expect((await verifyTrail(trail, expected)).problems.join()).toContain(problem);
  });

  test("fails when an edited event is given its right hash", async () => {
    const { folder, trail, expected } = await filledTrail();
    const forged = { ...(await trail.read("a"))[2], event: { type: "reported" } };
    unguarded(folder)
      .prepare("UPDATE events SET body = ? WHERE id = 3")
      .run(canonical({ ...forged, hash: hashOf(forged) }));
    expect((await verifyTrail(trail, expected)).problems).toEqual(["task a, event 3: its signature is wrong"]);
  });

  test("fails where a printed head is not in it", async () => {
    const { trail, expected } = await filledTrail();
    expect((await verifyTrail(trail, { ...expected, heads: ["f".repeat(16)] })).problems.join()).toContain("was cut");
  });
});
