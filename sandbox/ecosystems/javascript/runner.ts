import { basename, join, relative } from "node:path/posix";
import picomatch from "picomatch";
import type { TestResult } from "../../../gate/schema/evidence.ts";
import { POLICY_PATH } from "../../../gate/schema/policy.ts";
import type { TreeView } from "../../tree-view.ts";
import { TroubleError } from "../../trouble.ts";
import type { Invocation, Runner, RunOutput } from "../ecosystem.ts";
import { isOperator, quote, unquote } from "../shell.ts";
import { type Manifest, manifestAt } from "./manifest.ts";
import type { Framework } from "./runners/framework.ts";
import { jest } from "./runners/jest.ts";
import { nodeTest } from "./runners/node-test.ts";
import { vitest } from "./runners/vitest.ts";
import { expandScript } from "./scripts.ts";

const FRAMEWORKS: Framework[] = [vitest, jest, nodeTest];

const NO_TESTS = /no test specified/;
/** Programs that name a framework without running its tests. */
const MENTIONS = new Set(["echo", "rm", "rimraf", "mkdir", "cp", "cd"]);

/** A step of the test script that starts a known framework. */
interface TestStep {
  framework: Framework;
  /** Up to and including the program: variables and wrappers such as c8. */
  launcher: string[];
  options: string[];
  /** The files, folders or patterns that it selects. */
  targets: string[];
}
type Step = TestStep | string;

export async function runnerFor(base: TreeView, root: string, command?: string): Promise<Runner | null> {
  const manifest = await manifestAt(base, root);
  const { test } = manifest?.scripts ?? {};
  if (!manifest || (!command && (!test || NO_TESTS.test(test)))) return null;
  const usualCommand = command ?? "npm test";
  const all = expandScript(usualCommand, manifest.scripts).map(toStep);
  const steps = all.slice(0, all.findLastIndex(isTestStep) + 1);
  const frameworks = [...new Set(steps.filter(isTestStep).map(({ framework }) => framework))];
  const [first] = frameworks;
  if (!first && command) return null;
  if (!first) throw unknownRunner(root, test ?? "");
  // Results from another folder would be filed under the wrong paths.
  const limitable = steps.filter(isTestStep).length === 1 && !steps.some((step) => /^cd /.test(String(step)));
  return {
    name: frameworks.map(({ name }) => name).join(", "),
    usualCommand,
    invocation: (files) => invocationOf(steps, limitable ? selected(files, steps, root) : null, root, manifest),
    plantCanary(path, text, name) {
      if (frameworks.length > 1 || !/\.[cm]?[jt]sx?$/.test(path)) return null;
      const isModule = /\.m[jt]s$/.test(path) || /^(import[\s{*"']|export\s)/m.test(text);
      return `${text}\n;${first.canary(name, isModule)}\n`;
    },
  };
}

const isTestStep = (step: Step): step is TestStep => typeof step !== "string";

function toStep(words: string[]): Step {
  // What follows a pipe or a redirection only reshapes the output that people read.
  const end = words.findIndex(isOperator);
  const own = end < 0 ? words : words.slice(0, end);
  if (MENTIONS.has(own[0] ?? "")) return words.join(" ");
  for (const framework of FRAMEWORKS) {
    const at = own.findIndex((word, index) => framework.starts(basename(unquote(word)), own.slice(index + 1)));
    if (at >= 0) return { framework, launcher: own.slice(0, at + 1), ...splitArguments(framework, own.slice(at + 1)) };
  }
  return words.join(" ");
}

function splitArguments(framework: Framework, words: string[]): Pick<TestStep, "options" | "targets"> {
  const groups: string[][] = [];
  for (const word of words.filter((each) => each !== "--")) {
    const [flag = "", value] = groups.at(-1) ?? [];
    const isValue = /^-[^=]+$/.test(flag) && !value && !word.startsWith("-") && framework.takesValue(flag);
    if (isValue) groups.at(-1)?.push(word);
    else groups.push([word]);
  }
  const kept = groups.filter(([word = ""]) => !framework.replaces.includes(word.replace(/=.*/s, "")));
  const { options = [], targets = [] } = Object.groupBy(kept, ([word]) =>
    word?.startsWith("-") ? "options" : "targets",
  );
  return { options: options.flat(), targets: targets.flat() };
}

/** Those of the files that the script runs. Null when it names none of them, as when it runs compiled copies. */
function selected(files: string[] | null, steps: Step[], root: string): string[] | null {
  const targets = (steps.find(isTestStep)?.targets ?? []).map((word) => join(unquote(word)));
  const selects = (path: string): boolean =>
    targets.length === 0 || targets.some((target) => path.includes(target) || picomatch.isMatch(path, target));
  const chosen = (files ?? []).filter((file) => selects(relative(root, file)));
  return chosen.length > 0 ? chosen : null;
}

function invocationOf(steps: Step[], files: string[] | null, root: string, manifest: Manifest): Invocation {
  const paths = files?.map((file) => quote(`./${relative(root, file)}`));
  const lines = steps.map((step, index) => {
    if (!isTestStep(step)) return step;
    const { framework, launcher, options, targets } = step;
    const report = `"$ASSAY_OUT/report-${index}"`;
    return [...launcher, ...framework.arguments({ options, report, targets: paths ?? targets, limited: !!paths })].join(
      " ",
    );
  });
  // Each step runs whatever became of the last, so that a build's complaint does not hide the tests' results.
  const body =
    lines.length === 1 ? lines : ["status=0", ...lines.map((line) => `${line} || status=$?`), "exit $status"];
  const read = async (run: RunOutput): Promise<TestResult[]> => {
    const results = steps.map(async (step, index) => {
      if (!isTestStep(step)) return [];
      const [text] = await run.reports("out", `report-${index}`);
      if (!text) throw new Error(`${step.framework.name} wrote no report.`);
      return step.framework.parse(text, run.pathOf);
    });
    return (await Promise.all(results)).flat();
  };
  return { command: [scriptEnvironment(manifest), ...body].join("\n"), files, read };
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
