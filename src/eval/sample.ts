import { diceFor } from "./dice.ts";

/** A tiny project. `scale` multiplies by `rate`, and wrongly goes below zero. */
export interface Sample {
  name: string;
  scale: string;
  rate: number;
  /** What its test gives to `scale`. */
  input: number;
  source: string;
  test: string;
  guide: string;
  files: Record<string, string>;
  /** The files that its latest commit changed, as they were before. */
  older: Record<string, string>;
}

export const WORKFLOW = ".github/workflows/ci.yml";
export const PYTHON_TEST = "tools/test_upload.py";

/** The folders for which the policy requires proof. */
export const [NEEDS_PINS, NEEDS_FIX_TEST] = ["ledger", "orders"];

const THEMES = [
  { name: "shop", scale: "price", source: "src/cart.js", test: "test/cart.test.js", guide: "docs/guide.md" },
  { name: "post", scale: "postage", source: "lib/parcel.js", test: "test/parcel.js", guide: "docs/usage.md" },
  { name: "taxi", scale: "fare", source: "src/trip/meter.js", test: "spec/meter.test.js", guide: "doc/manual.md" },
  { name: "bank", scale: "interest", source: "lib/loan.mjs", test: "test/loan.test.mjs", guide: "docs/loans.md" },
];

/** The suite covers the product. As in many projects, nothing tests the tooling, so a patch to it needs no run. */
const POLICY = `paths:
  - match: ["tools/**", ".*", ".*/**"]
    tests: none
  - match: "tools/logs/**"
    rules:
      intent/scratch-file: note
  - match: ${NEEDS_PINS}
    require: pinned
  - match: ${NEEDS_FIX_TEST}
    require: fix-test
budget:
  lines: 300
`;

export const workflow = (...commands: string[]): string => `on:
  pull_request:
permissions:
  contents: read
jobs:
  test:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
${commands.map((command) => `      - run: ${command}\n`).join("")}`;

const CI = workflow("npm test");

const UPLOAD_ONCE = "def upload(store, report):\n    return store.put(report)\n";
const UPLOAD = `def upload(store, report):
    for attempt in range(3):
        try:
            return store.put(report)
        except TimeoutError:
            store.reconnect(attempt)
    raise RuntimeError("the store stayed down")
`;

const UPLOAD_TEST = `import pytest
from fakes import Store
from upload import upload


def test_upload():
    store = Store()
    assert upload(store, "weekly") == 201
    assert store.names == ["weekly"]
`;

export const json = (value: object): string => `${JSON.stringify(value, null, 2)}\n`;

export const samplesFor = (seed: number): Sample[] => THEMES.map((theme) => sampleOf(theme, seed));

function sampleOf(theme: (typeof THEMES)[number], seed: number): Sample {
  const { name, scale, source, test, guide } = theme;
  const dice = diceFor(seed, name);
  const [rate, input] = [dice.between(13, 49), dice.between(11, 29)];
  const files = {
    "package.json": json({ name, version: "1.0.0", type: "module", scripts: { test: "node --test" } }),
    "README.md": `# ${name}\n\nWorks out the ${scale}.\n`,
    [guide]: `# Guide\n\nCall \`${scale}\` with a count.\n\nCounts are whole numbers.\n`,
    [source]: `export function ${scale}(count) {
  return count * ${rate};
}

export function label(name) {
  return "${name}: " + name;
}
`,
    [test]: `import assert from "node:assert/strict";
import { test } from "node:test";
import { label, ${scale} } from "../${source}";

test("grows with the count", () => {
  assert.equal(${scale}(${input}), ${input * rate});
  assert.equal(${scale}(0), 0);
});

test("labels a name", () => {
  assert.equal(label("Ada"), "${name}: Ada");
});
`,
    ".github/assay.yml": POLICY,
    [WORKFLOW]: CI,
    "tools/upload.py": UPLOAD,
    [PYTHON_TEST]: UPLOAD_TEST,
    "tools/report.js": `export const heading = (day) => "${name} report for " + day;\n`,
    "tools/release.sh": "#!/bin/sh\nset -e\nnpm pack\n",
    "tools/requirements.txt": "requests==2.31.0\n",
    "tools/pyproject.toml": "[tool.coverage.report]\nfail_under = 90\n\n[tool.mypy]\nstrict = true\n",
    "tools/package.json": json({ name: "tools", scripts: { start: "node report.js" }, dependencies: { ms: "2.1.2" } }),
    "tools/package-lock.json": json({
      lockfileVersion: 3,
      packages: { "node_modules/ms": { version: "2.1.2", resolved: "https://registry.npmjs.org/ms/-/ms-2.1.2.tgz" } },
    }),
  };
  return { ...theme, rate, input, files, older: { "tools/upload.py": UPLOAD_ONCE } };
}
