import { join, relative } from "node:path/posix";
import type { Focus } from "../../../gate/schema/evidence.ts";
import { POLICY_PATH } from "../../../gate/schema/policy.ts";
import type { TreeView } from "../../tree-view.ts";
import { TroubleError } from "../../trouble.ts";
import type { Invocation, Runner } from "../ecosystem.ts";
import { quote } from "../shell.ts";
import { type Call, callIn, canaryTest, usualCall } from "./frameworks.ts";
import { isInside, isTestModule, projectAt, testModulesIn } from "./layout.ts";
import { readReport } from "./report.ts";
import { ENVIRONMENT } from "./toolchain.ts";

/** A `tests.setup` may have made its own environment in the project. */
const OWN_ENVIRONMENT = `[ -d "$HOME/${ENVIRONMENT}" ] || PATH="$PWD/.venv/bin:$PWD/venv/bin:$PATH"`;

interface Suite extends Call {
  root: string;
  /** Each is run by itself, since the members of a workspace often give their test modules the same names. */
  folders: string[];
}

export async function runnerFor(base: TreeView, root: string, command?: string): Promise<Runner | null> {
  const manifests = await projectAt(base, root);
  const call = manifests && (command ? callIn(command) : await usualCall(base, root, manifests));
  if (!manifests || !call) return null;
  if (call.framework === "unittest" && base.files.has(join(root, "manage.py"))) throw needsDjango(root);
  const folders = command ? [root] : manifests.map(({ folder }) => folder);
  return {
    name: call.framework,
    usualCommand: command ?? `python3 -m ${call.framework}`,
    testFiles: testModulesIn(base, root),
    invocation: (files, tree, focus = {}) => invocationOf({ ...call, root, folders }, files, tree, focus),
    plantCanary: (path, text, name) =>
      path.endsWith(".py") && !path.endsWith("conftest.py") ? `${text}\n\n\n${canaryTest(name)}\n` : null,
  };
}

function invocationOf(suite: Suite, wanted: string[] | null, tree: TreeView, focus: Focus): Invocation {
  // A change to fixtures or data alone could matter to any test.
  const files = wanted?.some(isTestModule) ? wanted : null;
  const modules = files ?? testModulesIn(tree, suite.root);
  const deepestFirst = suite.folders.toSorted((a, b) => b.length - a.length);
  const byFolder = Map.groupBy(modules, (path) => deepestFirst.find((each) => isInside(each, path)) ?? suite.root);
  if (byFolder.size === 0) byFolder.set(suite.root, []);

  const steps = [...byFolder].map(([folder, paths], index) => {
    const start = `cd "$ASSAY_TREE"/${quote(folder)} && ${sourcePath(tree, folder)}`;
    const program = `python3 "$ASSAY_TOOLS/python/assay_${suite.framework}.py" "$ASSAY_OUT/report-${index}"`;
    const words =
      suite.framework === "pytest" ? pytestWords(suite, folder, files && paths) : unittestWords(suite, folder, paths);
    return `(${start}${[program, ...words].join(" ")}) || status=$?`;
  });
  return {
    command: [OWN_ENVIRONMENT, ...focusing(files ? focus : {}), "status=0", ...steps, "exit $status"].join("\n"),
    files,
    read: async (run) => (await Promise.all(steps.map((_, index) => readReport(run, `report-${index}`)))).flat(),
  };
}

/** For sandbox/inside/python/assay_focus.py. */
function focusing(focus: Focus): string[] {
  return Object.keys(focus).length > 0 ? [`export ASSAY_FOCUS=${quote(JSON.stringify(focus))}`] : [];
}

/** Puts a `src` layout ahead of any installed package of the same name. */
function sourcePath(tree: TreeView, folder: string): string {
  return tree.files.has(join(folder, "src/__init__.py")) ? "" : 'PYTHONPATH="$PWD/src" ';
}

function pytestWords({ options, folders }: Suite, folder: string, only: string[] | null): string[] {
  const members = folders.filter((other) => other !== folder && isInside(folder, other));
  return [
    ...members.map((member) => quote(`--assay-without=${relative(folder, member)}`)),
    ...(only ?? []).map((path) => quote(`--assay-only=${relative(folder, path)}`)),
    ...options,
  ];
}

function unittestWords({ options: [start = "."] }: Suite, folder: string, paths: string[]): string[] {
  const searched = join(folder, start, ".").replace(/\/$/, "");
  const modules = paths.filter((path) => isTestModule(path) && isInside(searched, path));
  return modules.map((path) => quote(relative(folder, path)));
}

function needsDjango(root: string): TroubleError {
  return new TroubleError({
    kind: "no-runner",
    error: `${join(root, "manage.py")} runs the tests with Django's runner, which Assay cannot read.`,
    remedy: `Use pytest-django, or set tests.command and tests.report (JUnit or TAP) in ${POLICY_PATH}.`,
  });
}
