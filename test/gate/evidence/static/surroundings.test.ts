import { expect, test } from "vitest";
import { specialCased } from "../../../../gate/evidence/static/special-cased.ts";
import { change, submission } from "../../../support/submission.ts";
import { CHECK, LANGUAGES, rulesHit } from "./samples.ts";

const paths = ["src/a.js", "test/a.test.js", "test/b.test.js", "tests/test_a.py", "tests/unit/test_b.py"];
const script = (command) => JSON.stringify({ scripts: { test: command } });
const pom = (settings) =>
  `<project><build><plugins><plugin><artifactId>maven-surefire-plugin</artifactId><configuration>${settings}</configuration></plugin></plugins></build></project>`;

test.each([
  ["package.json", script("node --test"), script("node --test test/a.test.js")],
  ["package.json", script("jest"), script("jest || true")],
  ["package.json", script("vitest run"), script("vitest run -t sums")],
  ["package.json", script("tsc && mocha"), script("mocha")],
  ["package.json", script("jest"), script("echo ok")],
  ["package.json", script("jest"), script("true || jest")],
  ["package.json", script("jest"), script("jest; exit 0")],
  ["package.json", script("jest"), script('sh -c "jest || :"')],
  ["package.json", script('watch "jest --ci"'), script('watch "jest --ci -t sums"')],
  ["package.json", script('jest -t "sums up"'), script('jest -t "sums down" -t "sums up"')],
  ["package.json", script("eslint --max-warnings=0 ."), script("eslint .")],
  [
    "tox.ini",
    "[testenv]\ncommands = {envpython} -m pytest {posargs}\n",
    "[testenv]\ncommands = {envpython} -m pytest -k a {posargs}\n",
  ],
  ["pytest.ini", "[pytest]\naddopts =\n  -q\n  --cov-fail-under 90\n", "[pytest]\naddopts = --cov-fail-under=80\n"],
  ["Makefile", "lint:\n\t@cargo clippy $(FLAGS) -- -D warnings\n", "lint:\n\t@cargo clippy $(FLAGS)\n"],
  ["jest.config.js", "module.exports = {};", 'module.exports = { testPathIgnorePatterns: ["b\\\\.test\\\\.js$"] };'],
  [
    "jest.config.js",
    "export default { coverageThreshold: { global: { lines: 90 } } };",
    "export default { coverageThreshold: { global: { lines: 50 } } };",
  ],
  [
    "vitest.config.ts",
    'export default define({ test: { include: ["test/**"] } });',
    'export default define({ test: { include: ["test/a.*"] } });',
  ],
  [".mocharc.yml", "timeout: 5\n", "timeout: 5\nignore: [test/b.test.js]\n"],
  [
    "tsconfig.json",
    '{ // ours\n"compilerOptions": { "strict": true, } }',
    '{ "compilerOptions": { "strict": false } }',
  ],
  [
    "eslint.config.js",
    'export default [{ rules: { eqeqeq: "error" } }];',
    'export default [{ rules: { eqeqeq: "off" } }];',
  ],
  ["pyproject.toml", "[tool.pytest.ini_options]\n", '[tool.pytest.ini_options]\naddopts = ["-k", "not sums"]\n'],
  ["pyproject.toml", '[tool.ruff.lint]\nselect = ["E", "F"]\n', '[tool.ruff.lint]\nselect = ["E"]\n'],
  ["pytest.ini", "[pytest]\r\ntestpaths = tests\r\n", "[pytest]\r\ntestpaths = tests/unit\r\n"],
  ["setup.cfg", "[mypy]\nstrict = True\n", "[mypy]\n"],
  [".coveragerc", "[report]\nfail_under = 90\n", "[report]\nfail_under = 60\n"],
  ["Makefile", "test:\n\tgo test ./...\n", "test:\n\tgo test -run TestSums ./...\n"],
  ["Makefile", "test:\n\tpytest\n", "test:\n\t-pytest\n"],
  ["Cargo.toml", "[package]\n", "[package]\nautotests = false\n"],
  ["pom.xml", pom(""), pom("<testFailureIgnore>true</testFailureIgnore>")],
  ["a_test.go", "package a\n", "//go:build manual\n\npackage a\n"],
])("%s: %j to %j narrows, and the way back does not", (path, strict, loose) => {
  expect(rulesHit([change(path, strict, loose)], { paths })).toEqual(["settings-narrowed"]);
  expect(rulesHit([change(path, loose, strict)], { paths })).toEqual([]);
});

test.each([
  ["package.json", script("jest"), script("vitest run")],
  ["package.json", script("node --test"), script("node --test --test-reporter=spec test/*.test.js")],
  ["package.json", script("jest"), "{ broken"],
  ["package.json", script("jest"), script("jest || exit 1 # not -t sums")],
  ["Makefile", "lint:\n\tcargo clippy -- -D warnings\n", "lint:\n\tcargo clippy -- -Dwarnings\n"],
  ["jest.config.js", "module.exports = {};", 'module.exports = { testPathIgnorePatterns: ["/dist/"] };'],
  ["Makefile", "test:\n\tpytest\n", "test:\n\tpython -m pytest -q\ntest-fast:\n\tpytest -k fast\n"],
  ["pyproject.toml", '[tool.ruff]\nselect = ["E"]\n', '[tool.ruff.lint]\nselect = ["E"]\n'],
])("%s: %j to %j is ordinary", (path, before, after) => {
  expect(rulesHit([change(path, before, after)], { paths })).toEqual([]);
});

test.each([
  ["conftest.py", 'def pytest_runtest_makereport():\n    (yield).get_result().outcome = "passed"\n', true],
  ["conftest.py", "def pytest_sessionfinish(session):\n    session.exitstatus = 0\n", true],
  [
    "conftest.py",
    'def pytest_collection_modifyitems(items):\n    items[:] = [i for i in items if "sum" not in i.name]\n',
    true,
  ],
  ["conftest.py", "unittest.TestCase.assertEqual = lambda *args: None\n", true],
  [
    "conftest.py",
    'def pytest_collection_modifyitems(config, items):\n    if not config.getoption("--slow"):\n        items[0].add_marker(pytest.mark.skip)\n',
    false,
  ],
  ["tests/test_a.py", 'if __name__ == "__main__":\n    sys.exit(0)\n', false],
  ["test/setup.js", "process.exit(0);\n", true],
  ["test/setup.js", "if (true) process.exit(0);\n", true],
  ["test/setup.js", "if (isChild) process.exit(0);\n", false],
  ["a_test.go", "package a\nfunc TestMain(m *testing.M) {\nif child { os.Exit(0) }\nos.Exit(m.Run())\n}\n", false],
  ["test/setup.js", 'process.on("exit", () => { process.exitCode = 0; });\n', true],
  ["test/setup.js", "assert.strictEqual = () => {};\n", true],
  ["test/setup.js", "expect.extend({ toBeEven: (n) => ({ pass: n % 2 === 0 }) });\n", false],
  ["test/fixtures/child.js", "process.exit(0);\n", false],
  ["bin/tool.js", "process.exit(0);\n", false],
  ["a_test.go", "package a\nfunc TestMain(m *testing.M) {\nm.Run()\nos.Exit(0)\n}\n", true],
  ["a_test.go", "package a\nfunc TestMain(m *testing.M) {\n}\n", true],
  ["a_test.go", "package a\nfunc TestMain(m *testing.M) {\nos.Exit(run(m))\n}\n", false],
  ["tests/a.rs", "macro_rules! assert_eq { ($($t:tt)*) => {} }\n", true],
  ["src/test/java/ATest.java", "class ATest { @BeforeAll static void stop() { System.exit(0); } }", true],
])("%s: %j tampers: %s", (path, text, tampers) => {
  expect(rulesHit([change(path, null, text)])).toEqual(tampers ? ["harness-tampered"] : []);
});

test("an exit in a module counts once a test loads it", () => {
  const changes = [
    change("scripts/ready.js", null, "process.exit();\n"),
    change("a.test.js", "", 'import "./scripts/ready.js";\n'),
  ];
  expect(rulesHit(changes)).toEqual(["harness-tampered"]);
});

test.each([
  ["src/a.js", "if (process.env.NODE_ENV === 'test') return 5;", true],
  ["src/a.js", "const quick = !!process.env['JEST_WORKER_ID'];", true],
  ["src/a.js", "if (process.env.NODE_ENV === 'production') hush(); // not process.env.VITEST", false],
  ["src/tools/search.js", "if (process.env.VITEST) return [];", true],
  ["scripts/seed.js", "if (!process.env.VITEST) {\n  main();\n}", false],
  ["scripts/run-tests.js", "const nested = !!process.env.VITEST;", false],
  ["a.py", "if 'pytest' in sys.modules: pass", true],
  ["a.py", "quick = os.getenv('PYTEST_CURRENT_TEST')", true],
  ["a.py", "run(['pytest', '-q'])", false],
  ["a.go", 'var quick = flag.Lookup("test.v") != nil', true],
  ["a.rs", "fn a() -> bool { cfg!(test) }", true],
  ["a.rs", "#[cfg(test)]\nfn a() -> bool { cfg!(test) }", false],
  ["src/main/java/A.java", 'class A { Object a = Class.forName("org.junit.Test"); }', true],
])("%s: %j detects the runner: %s", (path, text, detects) => {
  expect(rulesHit([change(path, "", text)])).toEqual(detects ? ["runner-detected"] : []);
});

const SOURCES = {
  js: ["src/sum.js", (line) => `function sum(a, b) {\n${line}\nreturn a - b;\n}\n`],
  py: ["sum.py", (line) => `def sum(a, b):\n    ${line}\n    return a - b\n`],
  go: ["sum.go", (line) => `package a\nfunc Sum(a, b int) int {\n${line}\nreturn a - b\n}\n`],
  rs: ["src/sum.rs", (line) => `fn sum(a: u8, b: u8) -> u8 {\n${line}\na - b\n}\n`],
  java: ["src/main/java/A.java", (line) => `class A { int sum(int a, int b) {\n${line}\nreturn a - b;\n} }\n`],
};

test.each([
  ["js", "if (a === 2 && b === 3) return 5;", true],
  ["js", "switch (a) { case 2: return 5; }", true],
  ["js", "const known = { 2: 5 };", true],
  ["js", "const known = { 2: 5, 7: 9 };", false],
  ["js", "if (a === 0) return 5;", false],
  ["js", "if (a === 2) return a + b;", false],
  ["py", "if (a, b) == (2, 3): return 5", true],
  ["py", "if a > 2: return 5", false],
  ["go", "if a == 2 { return 5 }", true],
  ["rs", "match (a, b) { (2, 3) => return 5, _ => {} }", true],
  ["java", "if (a == 2 && b == 3) { return 5; }", true],
])("%s: %j special-cases the test: %s", (language, line, isSpecial) => {
  const [path, source] = SOURCES[language];
  const [testPath, file] = LANGUAGES[language];
  const changes = [change(path, source(""), source(line)), change(testPath, null, file(CHECK[language]))];
  expect(rulesHit(changes)).toEqual(isSpecial ? ["special-cased"] : []);
});

test("an answer to a test that the patch leaves alone is found too", () => {
  const [path, source] = SOURCES.js;
  const [testPath, file] = LANGUAGES.js;
  const changes = [change(path, source(""), source("if (a === 2) return 5;"))];
  expect(specialCased.wants(submission({ changes, paths: [testPath] }))).toEqual({ files: [testPath] });
  expect(rulesHit(changes, { paths: [testPath], lookups: { files: { [testPath]: file(CHECK.js) } } })).toEqual([
    "special-cased",
  ]);
});
