import type { Trouble } from "../../gate/schema/evidence.ts";
import { POLICY_PATH } from "../../gate/schema/policy.ts";
import { quote } from "../ecosystems/shell.ts";
import { endOf } from "../trouble.ts";
import type { Finished } from "./process.ts";
import type { Workspace } from "./workspace.ts";

/** A step that CI takes before its tests. It may fail. */
export interface PreparingStep {
  /** A `database` is empty, and a `build` stale, for each new command. The others' results stay in the workspace. */
  kind: "files" | "generated" | "database" | "build";
  /** From the repository's root. */
  folder: string;
  command: string;
}

export interface Preparation {
  /** A value may hold `$ASSAY_TREE`. All else in it is text. */
  env?: Record<string, string>;
  steps?: PreparingStep[];
  /** The policy's script. It runs last, once the services answer, and must succeed. */
  before?: string | undefined;
}

const FAILED = "assay: tests.before failed";
const LONGEST_STEP_SECONDS = 180;
/** Of the sandbox's variables, those that it does not rely on. */
const DEFAULTS = ["TZ", "LANG"];
const preparedOnce = new WeakSet<Workspace>();

const INDEX = 'GIT_INDEX_FILE="$TMPDIR/assay-index"';
const REMEMBER_FILES = `(cd "$ASSAY_TREE" && cp .git/index "$TMPDIR/assay-index" && ${INDEX} git add -u)`;
const RESTORE_FILES = `(cd "$ASSAY_TREE" && export ${INDEX} && git diff --name-only -z | git checkout-index -fz --stdin)`;

function scriptOf({ kind, folder, command }: PreparingStep): string {
  const path = 'PATH="$PWD/node_modules/.bin:$ASSAY_TREE/node_modules/.bin:$PATH"';
  const run = `(cd "$ASSAY_TREE"/${quote(folder)} && ${path} exec sh -c ${quote(command)})`;
  if (kind === "files") return run;
  const watch = `(sleep ${LONGEST_STEP_SECONDS} && kill -9 $step) >/dev/null 2>&1`;
  const limited = `(${run} & step=$!; ${watch} & wait $step; kill $!)`;
  // The tests must see the patch's files, whatever a generator would make of them.
  return kind === "generated" ? `${REMEMBER_FILES} && { ${limited}; ${RESTORE_FILES}; }` : limited;
}

/** In the tests' own shell, so that what it exports holds. Run again in one workspace, a `mkdir` may well fail. */
function policyLines(before: string, isFirst: boolean): string[] {
  const run = `eval ${quote(before)} </dev/null >&2`;
  const checked = [`trap 'echo "${FAILED}" >&2' EXIT`, "set -e", run, "trap - EXIT"];
  return ["assay_folder=$PWD", ...(isFirst ? checked : [`${run} || :`]), "set +eu", 'cd "$assay_folder"'];
}

/**
 * A script with all that comes before it. Variables are set by the shell inside: in the launcher's environment,
 * one such as LD_PRELOAD would act outside the sandbox.
 */
export function prepared(
  { script, env = {}, steps = [], before }: Preparation & { script: string },
  own: Record<string, string | undefined>,
  workspace: Workspace,
): string {
  const isFirst = !preparedOnce.has(workspace);
  if (before || steps.length > 0) preparedOnce.add(workspace);
  const exports = Object.entries(env).flatMap(([name, value]) => {
    const word = value
      .split(/\$ASSAY_TREE\b/)
      .map(quote)
      .join('"$ASSAY_TREE"');
    if (name === "GOFLAGS") return `export GOFLAGS="$GOFLAGS "${word}`;
    return Object.hasOwn(own, name) && !DEFAULTS.includes(name) ? [] : `export ${name}=${word}`;
  });
  const due = steps.filter(({ kind }) => isFirst || kind === "database" || kind === "build");
  const detected = due.map((step) => `{ ${scriptOf(step)}; } </dev/null >&2`);
  return [...exports, ...detected, ...(before ? policyLines(before, isFirst) : []), script].join("\n");
}

/** Null unless the policy's `before` ended the command. */
export function troubleBefore({ before }: Preparation, { output, exitCode }: Finished): Trouble | null {
  if (!before || !output.includes(FAILED)) return null;
  return {
    kind: "install",
    error: `The step before the tests ended with exit code ${exitCode}:\n${endOf(output.replace(FAILED, ""), 2000)}`,
    remedy: `Mend tests.before, or the start of tests.command, in ${POLICY_PATH}. A step that needs a registry belongs in tests.setup.`,
  };
}
