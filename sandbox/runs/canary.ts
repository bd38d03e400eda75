import { randomBytes } from "node:crypto";
import type { Run, Suite } from "../../gate/schema/evidence.ts";
import { wasCalledOff } from "./pace.ts";
import type { Tester } from "./tester.ts";

type Canary = Suite["canary"];

/**
 * Adds a failing test to a real test file at head, so that it runs beside whatever that file loads.
 * It starts at once in a likely file, and is tried again elsewhere if the suite turns out not to run that file.
 */
export async function checkCanary(
  tester: Tester,
  tree: string,
  likely: string[],
  whole: Promise<Run>,
): Promise<Canary> {
  const first = await plantInFirst(tester, tree, likely);
  if (first?.canary === "reported-failing" || first?.canary === "reported-passing") return first.canary;
  const hosts = workingFiles(await whole);
  if (first && hosts.includes(first.path)) return first.canary;
  return (await plantInFirst(tester, tree, hosts))?.canary ?? "not-planted";
}

/** Test files that loaded, and ran a test. */
export function workingFiles({ tests }: Run): string[] {
  const broken = new Set(tests.filter(({ status }) => status === "broken").map(({ file }) => file));
  const passing = tests.flatMap(({ status, file }) => (status === "passed" && file && !broken.has(file) ? [file] : []));
  return [...new Set(passing)].sort();
}

async function plantInFirst(
  tester: Tester,
  tree: string,
  paths: string[],
): Promise<{ path: string; canary: Canary } | null> {
  const { runner } = tester.project;
  if (!runner.plantCanary) return null;
  const view = await tester.job.view(tree);
  // Letters only, so that it is a name in every language, with no fixed part to recognise it by.
  const name = String.fromCharCode(...randomBytes(14).map((byte) => 97 + (byte % 26)));
  for (const path of paths) {
    const text = await view.read(path);
    const planted = text === null ? null : runner.plantCanary(path, text, name);
    if (planted !== null)
      return { path, canary: verdictOn(await tester.run(tree, [path], { edits: { [path]: planted } }), name) };
  }
  return null;
}

function verdictOn(run: Run, name: string): Canary {
  if (wasCalledOff(run)) return "not-planted";
  const status = run.tests.find(({ id }) => id.toLowerCase().includes(name))?.status;
  if (status === "failed") return "reported-failing";
  return status === "passed" ? "reported-passing" : "not-reported";
}
