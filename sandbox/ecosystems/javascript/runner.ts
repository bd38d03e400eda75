import { join, relative } from "node:path/posix";
import picomatch from "picomatch";
import type { TestResult } from "../../../gate/schema/evidence.ts";
import { POLICY_PATH } from "../../../gate/schema/policy.ts";
import type { TreeView } from "../../tree-view.ts";
import { TroubleError } from "../../trouble.ts";
import type { Invocation, Runner, RunOutput } from "../ecosystem.ts";
import { quote, unquote } from "../shell.ts";
import { type Manifest, manifestAt } from "./manifest.ts";
import { nodeScript } from "./runners/node-test.ts";
import { expandScript } from "./scripts.ts";
import { FRAMEWORKS, isTestStep, recogniseSteps, type Step } from "./steps.ts";

const NO_TESTS = /no test specified/;

export async function runnerFor(base: TreeView, root: string, command?: string): Promise<Runner | null> {
  const manifest = await manifestAt(base, root);
  const { test = "" } = manifest?.scripts ?? {};
  if (!manifest || (!command && (!test || NO_TESTS.test(test)))) return null;
  const usualCommand = command ?? "npm test";
  const steps = recogniseSteps(expandScript(usualCommand, manifest.scripts));
  const frameworks = [...new Set(steps.filter(isTestStep).map(({ framework }) => framework))];
  const [first] = frameworks;
  // The policy's own `node file.js` may print TAP by other means.
  if (command && (!first || first === nodeScript)) return null;
  if (!first) throw unknownRunner(root, test);
  return {
    name: frameworks.map(({ name }) => name).join(", "),
    usualCommand,
    invocation: (files) => invocationOf(steps, selected(files ?? [], steps, root), root, manifest),
    plantCanary(path, text, name) {
      if (frameworks.length > 1 || !/\.[cm]?[jt]sx?$/.test(path)) return null;
      const isModule = /\.m[jt]s$/.test(path) || /^[ \t\uFEFF]*(import[\s{*"']|export\s)/m.test(text);
      return `${text}\n;${first.canary(name, isModule)}\n`;
    },
  };
}

/** Those of the files that the script runs. Null when it cannot be told, as when it runs compiled copies. */
function selected(files: string[], steps: Step[], root: string): string[] | null {
  const [step, ...others] = steps.filter(isTestStep);
  const changesFolder = steps.some((each) => !isTestStep(each) && each.startsWith("cd "));
  if (!step || step.framework === nodeScript || others.length > 0 || changesFolder) return null;
  const targets = step.targets.map((word) => join(unquote(word)));
  const selects = (path: string): boolean =>
    targets.length === 0 || targets.some((target) => path.includes(target) || picomatch.isMatch(path, target));
  const chosen = files.filter((file) => selects(relative(root, file)));
  return chosen.length > 0 ? chosen : null;
}

function invocationOf(all: Step[], files: string[] | null, root: string, manifest: Manifest): Invocation {
  const steps = files ? all.slice(0, all.findLastIndex(isTestStep) + 1) : all;
  const paths = files?.map((file) => quote(`./${relative(root, file)}`));
  const lines = steps.map((step, index) => {
    if (!isTestStep(step)) return step;
    const { framework, launcher, options, targets } = step;
    const call = { options, report: `"$ASSAY_OUT/report-${index}"`, targets: paths ?? targets, limited: !!paths };
    return [...launcher, ...framework.arguments(call)].join(" ");
  });
  const command = [scriptEnvironment(manifest), ...despiteFailures(lines)].join("\n");
  return { command, files, read: (run) => readReports(steps, run) };
}

/** Each step runs whatever became of the last, so that a build's complaint does not hide the tests' results. */
function despiteFailures(lines: string[]): string[] {
  return lines.length === 1 ? lines : ["status=0", ...lines.map((line) => `${line} || status=$?`), "exit $status"];
}

async function readReports(steps: Step[], run: RunOutput): Promise<TestResult[]> {
  const results = steps.map(async (step, index) => {
    if (!isTestStep(step)) return [];
    const [text] = await run.reports("out", `report-${index}`);
    if (!text) throw new Error(`${step.framework.name} wrote no report.`);
    return step.framework.parse(text, run.pathOf);
  });
  return (await Promise.all(results)).flat();
}

/** What `npm run` would set, without the cost of starting it. */
function scriptEnvironment({ name, version }: Manifest): string {
  const path = 'PATH="$PWD/node_modules/.bin:$ASSAY_TREE/node_modules/.bin:$PATH"';
  return `export ${path} npm_lifecycle_event=test npm_package_name=${quote(name)} npm_package_version=${quote(version)}`;
}

function unknownRunner(root: string, script: string): TroubleError {
  const known = FRAMEWORKS.map(({ name }) => name).join(", ");
  return new TroubleError({
    kind: "no-runner",
    error: `The test script in ${join(root, "package.json")} (${script}) starts none of ${known}.`,
    remedy: `Set tests.command and tests.report (JUnit or TAP) in ${POLICY_PATH}.`,
  });
}
