import { basename, dirname, join } from "node:path/posix";
import { valuesOf } from "../../ci/tasks/task.ts";
import { isInside, type TreeView } from "../../tree-view.ts";
import { isOperator, stepsOf, unquote } from "../shell.ts";
import { testRunsOf } from "./by-hand.ts";
import type { Call } from "./frameworks.ts";
import { filesIn, testModulesIn } from "./layout.ts";

/** A script that hands over to Django's commands or its runner. Flask's projects have a manage.py too. */
const STARTS_DJANGO = /\b(execute_from_command_line|get_runner|DiscoverRunner)\b/;
const LAUNCHER =
  /^((uv|poetry|pdm|pipenv) run )?(python[\d.]* (-W ?\S+ |-X ?\S+ |-[a-zA-Z]+ )*)?(coverage run (-\S+ )*)?$/;

async function startsDjango(tree: TreeView, path: string): Promise<boolean> {
  const text = (await tree.read(path)) ?? "";
  return STARTS_DJANGO.test(text) && !/\bpytest\b/.test(text);
}

/** By the nearest manage.py that has most of the tests beneath it, unlike a library's example. Else by runtests.py. */
export async function djangoCall(base: TreeView, root: string): Promise<Call | null> {
  const tests = testModulesIn(base, root);
  const holdsMost = (folder: string): boolean =>
    tests.filter((path) => isInside(folder, path)).length > tests.length / 2;
  const scripts = filesIn(base, root)
    .filter((path) => basename(path) === "manage.py")
    .map((path) => join(root, path))
    .filter((path) => holdsMost(dirname(path)))
    .sort((a, b) => a.length - b.length);
  for (const script of [...scripts, join(root, "runtests.py")]) {
    if (!(await startsDjango(base, script))) continue;
    const options = basename(script) === "manage.py" ? ["manage.py", "test"] : ["runtests.py"];
    return { framework: "django", options, folder: dirname(script) };
  }
  return null;
}

/** A library has no manage.py, so only its CI, tox or nox tells that Django runs its tests, and with which settings. */
export async function djangoCallOfCi(base: TreeView, root: string): Promise<Call | null> {
  const [first] = await testRunsOf(base, root);
  if (!first) return null;
  const { words, folder, env, program = words[0] } = first.test;
  const asWritten = [program, ...words.slice(1)].filter((word) => !word?.includes("$"));
  const call = isInside(root, folder) && (await djangoCallIn(base, folder, asWritten.join(" ")));
  if (!call) return null;
  const given = valuesOf(call.options, /^--settings$/)[0] ?? env.DJANGO_SETTINGS_MODULE;
  const [script = "", action] = call.options;
  if (action !== "test") return { ...call, folder, options: [script] };
  if (given === undefined && script === "django") return null;
  const options = [
    ...(given && /^[\w.]+$/.test(given) ? [`--settings=${given}`] : []),
    ...valuesOf(call.options, /^--pythonpath$/).map((path) => `--pythonpath=${path}`),
  ];
  // Its labels and tags could leave tests out.
  return { ...call, folder, options: [script, "test", ...options] };
}

/** Null unless the command is one plain call of Django's `test`, or of a script that starts its runner. */
export async function djangoCallIn(base: TreeView, root: string, command: string): Promise<Call | null> {
  const [words = [], ...later] = stepsOf(command);
  const position = words.findIndex((word) => /^[^-].*\.py$|(^|\/)django(-admin)?$/.test(word));
  const [program = "", ...args] = words.slice(position);
  const launcher = words.slice(0, position).map((word, at) => `${at === 0 ? basename(word) : word} `);
  if (position < 0 || later.length > 0 || words.some(isOperator) || !LAUNCHER.test(launcher.join(""))) return null;
  if (/^django(-admin(\.py)?)?$/.test(basename(program)))
    return args[0] === "test" ? { framework: "django", options: ["django", ...args] } : null;
  const runsTests = args[0] === "test" || /test/.test(basename(program));
  const isDjangos = runsTests && (await startsDjango(base, join(root, unquote(program))));
  return isDjangos ? { framework: "django", options: [program, ...args] } : null;
}
