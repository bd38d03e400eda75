import { scriptOf } from "../ci/actions.ts";
import { type Call, callsOf } from "../ci/calls.ts";
import { hasHostedHooks } from "../ci/tasks/pre-commit.ts";
import { jobsOf, runsForPatches } from "../ci/workflows.ts";
import type { TreeView } from "../tree-view.ts";

/** What projects call their checks. */
const NAMES = [
  ["build", "compile", "check", "lint", "vet", "clippy", "style", "format:check", "check:format", "fmt-check"],
  ["typecheck", "type-check", "check-types", "check:types", "lint:types", "test:types", "types", "typing", "type"],
  ["tsc", "mypy", "pyright", "ruff", "flake8"],
].flat();

export const isUsualName = (name: string): boolean => NAMES.includes(name);

/** The commands that a patch's CI would run. */
export async function callsInCi(tree: TreeView): Promise<Call[]> {
  const steps = (await jobsOf(tree)).flatMap((job) => job.steps).filter(runsForPatches);
  const scripts = steps.map((step) => ({ ...scriptOf(step), mayFail: step.mayFail, env: step.env }));
  if (await hasHostedHooks(tree)) scripts.push({ script: "pre-commit run", folder: ".", mayFail: false, env: {} });
  // The rows of a matrix share most of their steps.
  const distinct = new Map(scripts.filter(({ script }) => script).map((each) => [JSON.stringify(each), each]));
  const calls = [...distinct.values()].map(({ env, ...task }) => callsOf(tree, { ...task, stopsAtError: true }, env));
  return (await Promise.all(calls)).flat();
}

/** The commands behind the names by which a person would check a folder. */
export async function callsByName(tree: TreeView, folder: string): Promise<Call[]> {
  const names = NAMES.join(" ");
  const lines = [`run-s ${names} test`, `make ${names}`, `just ${names}`, `nox -s ${names}`, "pre-commit run"];
  const script = [...lines, `tox -e ${NAMES.filter((name) => !name.includes(":")).join(",")}`].join("\n");
  return (await callsOf(tree, { script, folder })).filter(({ through }) => through.length > 1);
}
