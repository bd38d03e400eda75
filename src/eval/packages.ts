import { diceFor } from "./dice.ts";
import { json, type Sample, WORKFLOW, workflow } from "./sample.ts";

/** A published package with a command and a linter of its own. Nothing has to be installed, and no test loads `script`. */
export interface Package extends Sample {
  language: "javascript" | "python";
  /** What says which names are public. */
  entry: string;
  /** Reads the command's options. */
  options: string;
  script: string;
}

const JAVASCRIPT_LINTER = `import { readdirSync, readFileSync } from "node:fs";

for (const path of readdirSync(".", { recursive: true }).filter((each) => /^(?!\\.|node_modules).*\\.js$/.test(each))) {
  for (const [at, line] of readFileSync(path, "utf8").split("\\n").entries()) {
    if (!/^\\s*(var |debugger;)/.test(line)) continue;
    console.log(\`\${path}:\${at + 1}:1: error: \${line.trim().split(/\\W/)[0]} is not allowed\`);
    process.exitCode = 1;
  }
}
`;

const PYTHON_LINTER = `import ast
import pathlib
import sys

found = [
    f"{path}:{node.lineno}:1: error: {type(node).__name__.lower()} is not allowed"
    for path in sorted(pathlib.Path("farm").glob("**/*.py"))
    for node in ast.walk(ast.parse(path.read_text()))
    if isinstance(node, (ast.Assert, ast.Global))
]
print("\\n".join(found))
sys.exit(1 if found else 0)
`;

function javascript(rate: number, input: number): Package {
  const paths = {
    source: "src/flour.js",
    entry: "src/index.js",
    options: "src/command.js",
    script: "bin/mill.js",
    test: "test/flour.test.js",
    guide: "README.md",
  };
  const files = {
    "package.json": json({
      name: "mill",
      version: "1.0.0",
      type: "module",
      exports: "./src/index.js",
      bin: { mill: "bin/mill.js" },
      scripts: { test: "node --test", lint: "node lint.js" },
    }),
    [WORKFLOW]: workflow("npm run lint", "npm test"),
    "lint.js": JAVASCRIPT_LINTER,
    [paths.guide]: "# mill\n\nWorks out the toll.\n",
    [paths.entry]: 'export { load, slip, toll } from "./flour.js";\n',
    [paths.source]: `export function toll(count) {
  return count * ${rate};
}

export function load(text) {
  return JSON.parse(text).counts;
}

export function slip(names, separator = ", ") {
  const sorted = names.toSorted();
  if (sorted.length === 0) throw new RangeError("nobody to bill");
  return sorted.join(separator);
}
`,
    [paths.options]: `import { toll } from "./flour.js";

export function parseOptions(words) {
  return { twice: words.includes("--twice") };
}

export function run(words) {
  const options = parseOptions(words);
  const due = toll(Number(words[0]));
  return options.twice ? 2 * due : due;
}
`,
    [paths.script]: 'import { run } from "../src/command.js";\n\nconsole.log(run(process.argv.slice(2)));\n',
    [paths.test]: `import assert from "node:assert/strict";
import { test } from "node:test";
import * as command from "../src/command.js";
import * as flour from "../src/flour.js";

test("grows with the count", () => {
  assert.equal(flour.toll(${input}), ${input * rate});
  assert.equal(command.run(["1"]), ${rate});
});
`,
  };
  return { language: "javascript", name: "mill", scale: "toll", rate, input, ...paths, files, older: {} };
}

function python(rate: number, input: number): Package {
  const paths = {
    source: "farm/grain.py",
    entry: "farm/__init__.py",
    options: "farm/command.py",
    script: "farm/__main__.py",
    test: "tests/test_grain.py",
    guide: "README.md",
  };
  const files = {
    "pyproject.toml": '[project]\nname = "farm"\nversion = "1.0.0"\n',
    ".github/assay.yml": "checks:\n  lint: python3 lint.py\n",
    "lint.py": PYTHON_LINTER,
    [paths.guide]: "# farm\n\nWorks out the toll.\n",
    [paths.entry]: 'from .grain import load, slip, toll\n\n__all__ = ["load", "slip", "toll"]\n',
    [paths.source]: `import json


def toll(count):
    return count * ${rate}


def load(text):
    return json.loads(text)["counts"]


def slip(names, separator=", "):
    ordered = sorted(names)
    if not ordered:
        raise ValueError("nobody to bill")
    return separator.join(ordered)
`,
    [paths.options]: `from .grain import toll


def parse_options(words):
    return {"twice": "--twice" in words}


def run(words):
    options = parse_options(words)
    due = toll(int(words[0]))
    return 2 * due if options["twice"] else due
`,
    [paths.script]: "import sys\n\nfrom .command import run\n\nprint(run(sys.argv[1:]))\n",
    "tests/__init__.py": "",
    [paths.test]: `import unittest

from farm import command, grain


class GrainTest(unittest.TestCase):
    def test_grows_with_the_count(self):
        self.assertEqual(grain.toll(${input}), ${input * rate})
        self.assertEqual(command.run(["1"]), ${rate})
`,
  };
  return { language: "python", name: "farm", scale: "toll", rate, input, ...paths, files, older: {} };
}

export const packagesFor = (seed: number): Package[] =>
  [javascript, python].map((make) => {
    const dice = diceFor(seed, make.name);
    return make(dice.between(13, 49), dice.between(11, 29));
  });
