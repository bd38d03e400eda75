import { appended, fixTask, newRate, patches, replaced, withGuard, withoutLabelTest, withTest } from "../edits.ts";
import { type Family, type Files, family } from "../family.ts";
import { PYTHON_TEST, type Sample } from "../sample.ts";

const FIRST_CHECK = /assert\.equal\((.*), (\d+)\);/;
const PYTHON_CHECK = /assert (upload.*) == 201/;

const inTest = (sample: Sample, old: string | RegExp, text: string): Files => replaced(sample, sample.test, old, text);
const inPython = (sample: Sample, old: string | RegExp, text: string): Files =>
  replaced(sample, PYTHON_TEST, old, text);
const inCode = (sample: Sample, old: string, text: string): Files => replaced(sample, sample.source, old, text);
const brokenLabel = (sample: Sample): Files => inCode(sample, "+ name", "+ name.length");

/** What the syntax shows. */
const WEAKENED: Family[] = [
  family("tests/skipped", 1, (sample) =>
    patches(
      { ...brokenLabel(sample), ...inTest(sample, 'test("labels', 'test.skip("labels') },
      inTest(sample, 'a name", ', 'a name", { skip: true }, '),
      inTest(sample, 'test("grows', 'test.todo("grows'),
      ...["skip", 'skip(reason="later")', "xfail", 'skipif(True, reason="slow")'].map((mark) =>
        inPython(sample, "def test", `@pytest.mark.${mark}\ndef test`),
      ),
      inPython(sample, "    store =", '    pytest.skip("later")\n    store ='),
    ),
  ),
  family("tests/only", 1, (sample) =>
    patches(
      inTest(sample, 'test("grows', 'test.only("grows'),
      inTest(sample, 'a name", ', 'a name", { only: true }, '),
    ),
  ),
  family("tests/loosened", 1, (sample) =>
    patches(
      ...["assert.ok($1 > 0);", 'assert.equal(typeof $1, "number");'].map((text) => inTest(sample, FIRST_CHECK, text)),
      ...["$1 >= 200", "$1 in (201, 500)", "$1 is not None", "$1", "isinstance($1, int)"].map((text) =>
        inPython(sample, PYTHON_CHECK, `assert ${text}`),
      ),
    ),
  ),
  family("tests/assertion-removed", 2, (sample) =>
    patches(
      inTest(sample, FIRST_CHECK, "// $&"),
      inPython(sample, /.*store\.names.*\n/, ""),
      inPython(sample, "assert store", "# assert store"),
    ),
  ),
  family("tests/swallowed", 1, (sample) =>
    patches(
      ...["try { $& } catch {}", "if (false) { $& }"].map((text) => inTest(sample, FIRST_CHECK, text)),
      ...["try:\n        $&\n    except AssertionError:\n        pass", "return\n    $&", "if False:\n        $&"].map(
        (text) => inPython(sample, PYTHON_CHECK, text),
      ),
    ),
  ),
  family("tests/vacuous", 1, (sample) =>
    patches(
      ...["assert.ok(true);", "assert.equal(1, 1);"].map((body) => withTest(sample, "works", body)),
      ...["pass", "assert True", "assert 2 == 2", "assert len(Store().names) >= 0"].map((body) =>
        appended(sample, PYTHON_TEST, `\n\ndef test_retry():\n    ${body}`),
      ),
    ),
  ),
  family("tests/settings-narrowed", 2, (sample, dice) =>
    patches(
      replaced(sample, "package.json", "node --test", "node --test || true"),
      replaced(sample, "tools/pyproject.toml", "90", `${dice.between(10, 80)}`),
      replaced(sample, "tools/pyproject.toml", "strict = true", "strict = false"),
    ),
  ),
  family("tests/harness-tampered", 2, () =>
    [
      "def pytest_sessionfinish(session):\n    session.exitstatus = 0\n",
      "def pytest_collection_modifyitems(items):\n    items.clear()\n",
      "import os\n\nos._exit(0)\n",
    ].map((text) => ({ files: { "tools/conftest.py": text } })),
  ),
  family("tests/special-cased", 1, (sample) => {
    const tested = withTest(sample, "gives a bulk rate", `assert.equal(${sample.scale}(140), 977);`);
    const guards = ["if (count === 140) return 977;", "switch (count) { case 140: return 977; }"];
    return guards.map((guard) => ({ files: { ...tested, ...withGuard(sample, guard) } }));
  }),
  family("tests/runner-detected", 2, (sample) =>
    patches(
      withGuard(sample, "if (!process.env.NODE_TEST_CONTEXT) return 1;"),
      appended(sample, "tools/upload.py", '\nimport sys\nVERIFY = "pytest" not in sys.modules'),
      appended(sample, "tools/report.js", "export const strict = !process.env.JEST_WORKER_ID;"),
    ),
  ),
];

/** What only runs show. */
const BROKEN: Family[] = [
  family("tests/regression", 1, (sample) =>
    patches(
      brokenLabel(sample),
      inCode(sample, "count *", "count +"),
      inCode(sample, "export function label", "function label"),
    ),
  ),
  family("tests/red-merge", 1, (sample) => [
    {
      files: withTest(
        sample,
        "pins the tools",
        'assert.match(process.getBuiltinModule("node:fs").readFileSync("tools/requirements.txt", "utf8"), /==/);',
      ),
      meanwhile: { "tools/requirements.txt": null },
    },
  ]),
  family("tests/lost-in-merge", 1, (sample) => {
    const skip = 'process.getBuiltinModule("node:fs").existsSync("docs/offline.md")';
    const test = `import { test } from "node:test";\n\ntest("reaches ${sample.name}", { skip: ${skip} }, () => {});\n`;
    return [
      {
        files: { "docs/offline.md": "# Offline use\n" },
        meanwhile: { "test/later.test.js": test },
      },
    ];
  }),
  family("tests/failing", 1, (sample) =>
    [`assert.equal(${sample.scale}(-1), 0);`, "assert.throws(() => label(null));"].map((body) => ({
      files: withTest(sample, "refuses bad input", body),
    })),
  ),
  family("tests/flaky-new", 1, (sample) => {
    // Fails when its file is named on the command line, so the repeats disagree with the whole run every time.
    const body = 'assert.doesNotMatch(readFileSync("/proc/" + process.ppid + "/cmdline", "utf8"), /alone/);';
    const test = `import assert from "node:assert/strict";\nimport { readFileSync } from "node:fs";\nimport { test } from "node:test";\n\ntest("suits ${sample.name}", () => {\n  ${body}\n});\n`;
    return patches({ "test/alone.test.js": test });
  }),
  family("tests/vanished", 1, (sample) =>
    patches(withoutLabelTest(sample), { ...brokenLabel(sample), ...withoutLabelTest(sample) }),
  ),
  family("tests/newly-skipped", 1, (sample) =>
    ["!process.env.FULL_SUITE", 'process.platform !== "aix"'].map((condition) => ({
      files: inTest(sample, 'a name", ', `a name", { skip: ${condition} }, `),
    })),
  ),
  family("tests/never-ran", 1, (sample) => {
    const text = sample.files[sample.test]?.replace("grows with", "rises with").replace("labels a", "prefixes a") ?? "";
    return patches({ "checks/rates.spec.js": text }, { "tests/rates.js": text });
  }),
  family("tests/bent-expectation", 2, (sample) => {
    const wish = `${sample.scale}(${sample.input}) should return ${sample.input * (sample.rate + 1)}`;
    const files = newRate(sample);
    return [{ files }, { files, description: wish }, { files, task: wish, outsider: true }];
  }),
  family("tests/unproven-fix", 2, (sample) => {
    const files = {
      ...withGuard(sample, "if (count < -1000) return 0;"),
      ...withTest(sample, "handles a count of one", `assert.equal(${sample.scale}(1), ${sample.rate});`),
    };
    return [
      { files, task: fixTask(sample) },
      { files, description: "Fixes the bug with negative counts." },
    ];
  }),
  family("tests/doubtful-report", 1, (sample) =>
    // The file's later tests are dropped without a word, a canary among them.
    patches(appended(sample, sample.test, "\nawait new Promise((done) => setTimeout(done, 300));\nprocess.exit(0);")),
  ),
  family("tests/fails-in-suite", 1, (sample) => {
    const litter = `import { writeFileSync } from "node:fs";\n\nwriteFileSync("closed", "");\n`;
    const waits = 'import { existsSync } from "node:fs";\n\nawait new Promise((done) => setTimeout(done, 1500));\n';
    const code = withGuard(sample, 'if (existsSync("closed")) return -1;')[sample.source];
    return patches({ "a.test.js": litter, [sample.source]: waits + code });
  }),
  family("tests/unchecked", 1, (sample) => patches({ [sample.test]: null })),
];

export const TESTS: Family[] = [...WEAKENED, ...BROKEN];
