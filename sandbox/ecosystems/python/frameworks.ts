import { basename, join } from "node:path/posix";
import type { TreeView } from "../../tree-view.ts";
import { isOperator, stepsOf, unquote } from "../shell.ts";
import { djangoCall, djangoCallOfCi } from "./django.ts";
import { filesIn, recipesOf, testModulesIn } from "./layout.ts";
import { isRequirementsFile, type Manifest } from "./manifest.ts";

/** A test framework, with the shell words to pass it. */
export interface Call {
  framework: "pytest" | "unittest" | "django";
  /** Django's begin with the program: a script, or `django`. */
  options: string[];
  /** Where it runs, if not in the project's folder. From the repository's root. */
  folder?: string;
}

const MODULES_TO_READ = 12;
const PYTEST_STYLE = /^(import pytest|from pytest\b|(async )?def test|class Test\w*(\(\))?:)/m;
const PYTEST_FOR_DJANGO = /pytest[-_]django|^\[(tool[.:])?pytest\b/m;
const LAUNCHER = /^((uv|poetry|pdm|pipenv) run )?(python[\d.]* -m )?$/;

/** unittest or Django's runner only where the tests are written for it and pytest is not set up. */
export async function usualCall(base: TreeView, root: string, manifests: Manifest[]): Promise<Call> {
  const pytest: Call = { framework: "pytest", options: [] };
  const files = filesIn(base, root);
  const hasOwnFile = files.some((path) => ["conftest.py", "pytest.ini"].includes(basename(path)));
  const settings = manifests.map(({ allText }) => allText).join("\n");
  const django = hasOwnFile ? null : ((await djangoCall(base, root)) ?? (await djangoCallOfCi(base, root)));
  if (hasOwnFile || (!django && settings.includes("pytest"))) return pytest;
  const read = async (paths: string[]): Promise<string> => (await Promise.all(paths.map(base.read))).join("\n");
  const [tests, requirements, recipes] = await Promise.all([
    read(testModulesIn(base, root).slice(0, MODULES_TO_READ)),
    read(files.filter(isRequirementsFile).map((path) => join(root, path))),
    recipesOf(base, root),
  ]);
  // Without its plugin, pytest cannot run Django's tests.
  if (django)
    return PYTEST_STYLE.test(tests) || PYTEST_FOR_DJANGO.test(settings + requirements + recipes) ? pytest : django;
  const needsPytest = PYTEST_STYLE.test(tests) || /\bpytest\b/.test(requirements + recipes);
  return !needsPytest && /unittest|TestCase/.test(tests) ? { framework: "unittest", options: [] } : pytest;
}

/** Null unless the command is one plain call of pytest, or of unittest's discovery. */
export function callIn(command: string): Call | null {
  const [words = [], ...later] = stepsOf(command);
  const position = words.findIndex((word) => ["pytest", "py.test", "unittest"].includes(word));
  const launcher = words.slice(0, position).map((word) => `${basename(word)} `);
  if (position < 0 || later.length > 0 || words.some(isOperator) || !LAUNCHER.test(launcher.join(""))) return null;
  const options = words.slice(position + 1);
  if (words[position] !== "unittest") return { framework: "pytest", options };
  const [first, folder, ...others] = options.filter((word) => !/^(discover|-[vqb]|--verbose)$/.test(word));
  if (first === undefined) return { framework: "unittest", options: [] };
  const start = first === "-s" && others.length === 0 && folder;
  return start ? { framework: "unittest", options: [unquote(start)] } : null;
}

/** A test that fails, in a form that both frameworks collect whatever names they are set to look for. */
export function canaryTest(name: string): string {
  const lines = [
    `class Test${name}(__import__("unittest").TestCase):`,
    `    def test_${name}(self):`,
    "        assert 1 == 2",
  ];
  return lines.join("\n");
}
