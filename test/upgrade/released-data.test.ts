import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { DatabaseSync } from "node:sqlite";
import { gzipSync } from "node:zlib";
import { expect, onTestFinished, test } from "vitest";
import { FINGERPRINT_VERSION } from "../../gate/fingerprint.ts";
import { LocalRepository } from "../../sandbox/git/local.ts";
import { Repository } from "../../sandbox/git/repository.ts";
import { assemble } from "../../src/assemble.ts";
import { localDoor } from "../../src/cli/local-door.ts";
import { IntentGraph } from "../../src/intent/graph.ts";
import { createSigner } from "../../src/trail/keys.ts";
import { readSubmission } from "../../src/trail/stored-submission.ts";
import { cli } from "../support/cli.ts";
import { scratchFolder } from "../support/repository.ts";

// `0.1.0/` is a data directory that this release wrote, dumped as text, and the repository that its tasks are about.
// Never regenerate it. Its private key is left out, so new events have another signer.
const KEY = "YZoNirxq9XlQqetB0ywEZkv6udAG1QSyH2xDFECoLoY";
const REPOSITORY = "/srv/sample";
const [DRAFT, PASSED, HELD, DECLINED] = ["7c59fdddaf", "79a6e4048c", "92bda7036e", "9a7b1a4f73"];

const fixture = (name) => readFileSync(join(import.meta.dirname, "0.1.0", name), "utf8");

async function released() {
  const assay = cli();
  createSigner(assay.data);
  for (const name of ["trail", "intent-index"]) {
    using database = new DatabaseSync(join(assay.data, `${name}.sqlite`));
    database.function("gzip", (text) => gzipSync(text));
    database.exec(fixture(`${name}.sql`));
  }
  const path = scratchFolder();
  const git = (args, input) => execFileSync("git", ["-C", path, ...args], { input, encoding: "utf8" }).trim();
  git(["init", "-qb", "main"]);
  git(["fast-import", "--quiet"], fixture("sample.fast-export"));
  // The trail names a folder that is not here, so the door is opened on this copy.
  const local = await LocalRepository.find(path);
  const repository = await Repository.overLocal(local, REPOSITORY);
  const assembly = await assemble({ dataDirectory: assay.data, env: {}, door: localDoor(local, repository) });
  onTestFinished(() => Promise.all([assembly.close(), repository.close()]));
  const { supervisor } = assembly;
  const answer = async (id, type) => {
    const { digest } = (await supervisor.state(id)).decided.decision;
    await supervisor.act(id, { type, by: "maintainer", ...(type === "approved" ? { digest } : { reason: "No" }) });
    return supervisor.advance(id);
  };
  return { ...assembly, assay, git, answer };
}

test("it verifies, lists and replays", async () => {
  const { assay } = await released();
  expect(await assay.json("trail", "verify", `--key=${KEY}`)).toMatchObject({ ok: true, tasks: 5 });
  const { tasks } = await assay.json("trail", "list");
  expect(tasks.map(({ status }) => status).sort()).toEqual(["declined", "held", "held", "passed", "passed"]);
  for (const [task, verdict] of Object.entries({ [DRAFT]: "ESCALATE", [PASSED]: "PASS", [DECLINED]: "REJECT" }))
    expect(await assay.json("trail", "replay", task)).toMatchObject({ verdict, matches: true });
  expect(await assay.json("trail", "replay", HELD)).toMatchObject({ verdict: "REJECT" });
});

test("its held draft is published when approved, and its held check passes", async () => {
  const { assay, git, answer } = await released();
  const { status, publication, drafts } = await answer(DRAFT, "approved");
  expect(status).toBe("published");
  expect(git(["rev-parse", `${publication.branch}^{tree}`])).toBe(drafts[0].tree);
  expect((await answer(HELD, "approved")).status).toBe("passed");
  expect(await assay.json("trail", "verify", `--key=${KEY}`)).toMatchObject({ ok: true });
});

test.each([
  ["held for something else", { findings: [{ rule: "intent/gone", effect: "escalate", message: "", settle: "" }] }],
  ["passed", { verdict: "PASS", findings: [] }],
])("a draft that an older release %s is held anew for what this one finds", async (_, older) => {
  const { trail, supervisor, git, answer } = await released();
  const { decided } = await supervisor.state(DRAFT);
  for (const event of [
    { type: "retried", by: "maintainer" },
    { ...decided, decision: { ...decided.decision, ...older } },
  ])
    await trail.append((await trail.read(DRAFT)).at(-1), event);
  const anew = older.verdict ? await supervisor.advance(DRAFT) : await answer(DRAFT, "approved");
  expect(anew).toMatchObject({ status: "held", approval: null, interruption: null });
  expect(anew.decided.decision.findings.map(({ rule }) => rule)).toContain("claims/objection");
  expect(git(["branch", "--list", "assay/*"])).toBe("");
  expect((await answer(DRAFT, "approved")).status).toBe("published");
});

test("its declined patch and its skipped test are known again by today's fingerprints", async () => {
  const { assay, trail } = await released();
  const graph = new IntentGraph(trail, assay.data);
  onTestFinished(() => graph.close());
  for (const task of [DECLINED, HELD]) {
    const { event } = (await trail.read(task)).findLast((record) => record.event.type === "decided");
    const again = { ...(await readSubmission(trail, event)), line: "other", head: { commit: "new", tree: "new" } };
    expect(await graph.boundariesFor(again)).toMatchObject([{ task, fingerprint: { version: FINGERPRINT_VERSION } }]);
  }
});

test("an objective that it stored is known again once a person declines it", async () => {
  const { assay, trail, answer } = await released();
  const { event } = (await trail.read(DRAFT)).findLast((record) => record.event.type === "decided");
  await answer(DRAFT, "declined");
  const graph = new IntentGraph(trail, assay.data);
  onTestFinished(() => graph.close());
  const stored = await readSubmission(trail, event);
  const again = { ...stored, line: "other", head: { commit: "new", tree: "new" }, changes: [] };
  expect(await graph.boundariesFor(again)).toMatchObject([{ task: DRAFT }]);
});
