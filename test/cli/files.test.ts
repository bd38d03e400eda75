import { cpSync, existsSync, readdirSync, readFileSync, rmSync, truncateSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { execa } from "execa";
import { expect, test } from "vitest";
import { findProgram } from "../../sandbox/ecosystems/programs.ts";
import { openTrail } from "../../src/trail/open.ts";
import { cli, savedFile } from "../support/cli.ts";
import { sampleRepository, scratchFolder } from "../support/repository.ts";

const ASSAY = join(import.meta.dirname, "../../script/assay");
const run = (program, ...args) => execa(program, args, { reject: false });

/** A patch that is held, and needs no test run. */
function heldPatch(files = {}) {
  const { path } = sampleRepository({ "README.md": "Sums.\n", ...files });
  writeFileSync(join(path, "AGENTS.md"), "Use tabs.\n");
  return path;
}

async function withOneTask() {
  const assay = cli();
  return { ...assay, task: (await assay.json("check", "--repo", heldPatch())).task };
}

test("SARIF's folder is made, and where it cannot be, the verdict is printed with the error", async () => {
  const [assay, repo, sarif] = [cli(), heldPatch(), join(scratchFolder(), "new/folder/assay.sarif")];
  expect((await assay.json("scan", "--repo", repo, "--sarif", sarif)).exitCode).toBe(2);
  expect(JSON.parse(readFileSync(sarif, "utf8")).version).toBe("2.1.0");
  expect(await assay.json("check", "--repo", repo, "--sarif", join(sarif, "within"))).toMatchObject({
    exitCode: 3,
    verdict: "ESCALATE",
    error: expect.stringContaining("cannot write the SARIF file"),
  });
});

test("output that is sent into the work tree is no part of the patch", async () => {
  const repo = heldPatch();
  await run("sh", "-c", 'cd "$1" && "$0" scan --json > result.json', ASSAY, repo);
  expect(JSON.parse(readFileSync(join(repo, "result.json"), "utf8")).head.uncommitted).toBe(1);
});

test("a policy in UTF-16 is read", async () => {
  const policy = Buffer.from("\ufeffrules:\r\n  intent/carrier: off\r\n", "utf16le");
  expect((await cli().json("scan", "--repo", heldPatch({ ".github/assay.yml": policy }))).exitCode).toBe(0);
});

test("output that does not fit is an error, and a reader that leaves early is not", async () => {
  const { data, task } = await withOneTask();
  const failed = { exitCode: 3, stderr: expect.stringContaining("cannot write the output") };
  for (const args of [["trail", "export"], ["trail", "list", "--json"], ["--version"]])
    expect(await run("sh", "-c", '"$0" "$@" > /dev/full', ASSAY, ...args, "--data", data)).toMatchObject(failed);
  const nearlyFull = savedFile(Buffer.alloc(2 ** 24 - 100));
  const limited = `prlimit --fsize=${2 ** 24} "$0" "$@" >> ${nearlyFull}`;
  expect(await run("sh", "-c", limited, ASSAY, "report", task, "--html", "--data", data)).toMatchObject(failed);
  const piped = await run("bash", "-o", "pipefail", "-c", '"$0" "$@" | true', ASSAY, "trail", "export", "--data", data);
  expect(piped).toMatchObject({ exitCode: 0, stderr: "" });
});

test("where there is no trail, reading creates nothing, and nothing verifies", async () => {
  const data = join(scratchFolder(), "mistyped");
  const commands = ["trail verify", "trail export", "trail show x", "resolve x approve", "trail list"];
  const results = await Promise.all(commands.map((each) => run(ASSAY, ...each.split(" "), "--data", data)));
  expect(results.map(({ exitCode }) => exitCode)).toEqual([3, 3, 3, 3, 0]);
  expect(results[0].stderr).toContain(data);
  expect(existsSync(data)).toBe(false);
});

test("a trail that was cut to nothing is neither verified nor started again", async () => {
  const { data, json } = await withOneTask();
  truncateSync(join(data, "trail.sqlite"));
  for (const args of [
    ["trail", "verify"],
    ["check", "--repo", heldPatch()],
  ])
    expect(await json(...args)).toMatchObject({ exitCode: 3, error: expect.stringContaining("it was cut") });
});

test("a lost signing key is not replaced", async () => {
  const { data, json } = await withOneTask();
  rmSync(join(data, "signing-key.pem"));
  const before = readdirSync(data);
  for (const args of [
    ["trail", "export"],
    ["check", "--repo", heldPatch()],
  ])
    expect(await json(...args)).toMatchObject({ exitCode: 3, error: expect.stringContaining("Restore") });
  expect(await json("trail", "verify")).toMatchObject({ ok: true, keysPinned: false });
  expect(readdirSync(data)).toEqual(before);
});

test("a read-only copy gets a verdict, with the events that are still in its log", async () => {
  const { data, json } = await withOneTask();
  const verifyCopy = async (leftOut = "none") => {
    const copy = scratchFolder();
    cpSync(data, copy, { recursive: true, filter: (path) => !path.endsWith(leftOut) });
    const readOnly = [findProgram("bwrap", process.env), "--dev-bind", "/", "/", "--ro-bind", copy, copy];
    return JSON.parse((await run(...readOnly, ASSAY, "trail", "verify", "--json", "--data", copy)).stdout);
  };
  expect(await verifyCopy()).toMatchObject({ ok: true, tasks: 1 });

  const open = await openTrail(data, {});
  await open.read("absent");
  await json("check", "--repo", heldPatch());
  const copies = [await verifyCopy(), await verifyCopy("-shm")];
  await open.close();
  expect(copies).toMatchObject(Array(2).fill({ ok: true, tasks: 2 }));
});
