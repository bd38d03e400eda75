import { describe, expect, test } from "vitest";
import { nearestTests, reachOf } from "../../../gate/facts/reach/reach.ts";
import { change, evidence, run, submission, version } from "../../support/submission.ts";
import { effects } from "./runs/sample.ts";

/** In each, `device` tests `latch` through `unlock`, and `plain` tests `label`, which lies in the same file as `latch`. */
const PROJECTS = {
  javascript: {
    "src/lock.ts": "export const latch = (n) => n > 0;\nexport function label() {\n  return 'lock';\n}\n",
    "src/door.ts": 'import { latch as catch_ } from "./lock.js";\nexport const unlock = (n) => catch_(n);\n',
    "src/index.ts": 'export * from "./door";\nexport * from "./lock";\n',
    "test/device.test.ts": 'import { unlock } from "../src";\ntest("device", () => expect(unlock(1)).toBe(true));\n',
    "test/plain.test.ts": 'import { label } from "shop";\ntest("plain", () => expect(label()).toBe("lock"));\n',
    "package.json": '{ "name": "shop" }',
  },
  python: {
    "src/shop/lock.py": "def latch(n):\n    return n > 0\n\ndef label():\n    return 'lock'\n",
    "src/shop/door.py": "from .lock import latch\n\ndef unlock(n):\n    return latch(n)\n",
    "tests/test_device.py": "from shop import door\n\ndef test_device():\n    assert door.unlock(1)\n",
    "tests/test_plain.py": "import shop.lock\n\ndef test_plain():\n    assert shop.lock.label()\n",
  },
  go: {
    "lock/lock.go": 'package lock\nfunc Latch(n int) bool { return n > 0 }\nfunc label() string { return "lock" }\n',
    "door.go": 'package shop\nimport "example.invalid/shop/lock"\nfunc unlock(n int) bool { return lock.Latch(n) }\n',
    "device_test.go": "package shop\nfunc TestDevice(t *testing.T) { if !unlock(1) { t.Fail() } }\n",
    "lock/plain_test.go": 'package lock\nfunc TestPlain(t *testing.T) { if label() == "" { t.Fail() } }\n',
    "go.mod": "module example.invalid/shop\n",
  },
  rust: {
    "src/lock.rs": 'pub fn latch(n: u8) -> bool { n > 0 }\npub fn label() -> &\'static str { "lock" }\n',
    "src/lib.rs": "pub mod lock;\npub fn unlock(n: u8) -> bool { lock::latch(n) }\n",
    "tests/device.rs": "#[test]\nfn device() { assert!(shop::unlock(1)); }\n",
    "tests/plain.rs": '#[test]\nfn plain() { assert_eq!(shop::lock::label(), "lock"); }\n',
    "Cargo.toml": '[package]\nname = "shop"\n',
  },
  java: {
    "src/main/java/Lock.java":
      'class Lock {\n  static boolean latch(int n) { return n > 0; }\n  static String label() { return "lock"; }\n}\n',
    "src/main/java/Door.java": "class Door {\n  static boolean unlock(int n) { return Lock.latch(n); }\n}\n",
    "src/test/java/DeviceTest.java": "class DeviceTest {\n  @Test void device() { assertTrue(Door.unlock(1)); }\n}\n",
    "src/test/java/PlainTest.java": "class PlainTest {\n  @Test void plain() { assertNotNull(Lock.label()); }\n}\n",
  },
};

function judged(files, changes, results) {
  const heads = { ...files, ...Object.fromEntries(changes.map(({ path, head }) => [path, head.text])) };
  const tests = results.map(([file, title, status]) => ({
    id: title ? `${file} > ${title}` : file,
    title: title ?? file,
    file,
    status,
  }));
  const runs = [
    run({}, { tests, exitCode: tests.some(({ status }) => ["failed", "broken"].includes(status)) ? 1 : 0 }),
  ];
  const input = submission({
    changes,
    evidence: evidence({ base: runs, head: runs, baseTestsOnHead: runs, headTestsOnBase: runs }),
  });
  const reach = reachOf(
    input,
    Object.entries(heads).map(([path, text]) => version(path, text)),
  );
  return { reach, holds: effects({ ...input, reach }).filter((effect) => !effect.startsWith("note")) };
}

describe.each(Object.entries(PROJECTS))("%s", (language, files) => {
  const [source, , ...rest] = Object.keys(files);
  const [device, plain] = [/device/i, /plain/i].map((name) => rest.find((path) => name.test(path)));
  const titleOf = (name) =>
    ({ python: `test_${name.toLowerCase()}`, go: `Test${name}` })[language] ?? name.toLowerCase();
  const edit = (from, to) => [change(source, files[source], files[source].replace(from, to))];
  const results = (status) => [
    [device, status === "broken" ? null : titleOf("Device"), status],
    [plain, titleOf("Plain"), "passed"],
  ];

  test.each(["broken", "failed", "skipped"])("a %s test excuses nothing that only it would run", (status) => {
    expect(judged(files, edit("n > 0", "n > 5"), results(status)).holds).toEqual(["escalate unchecked"]);
    expect(judged(files, edit(/(["'])lock/, "$1bolt"), results(status)).holds).toEqual([]);
  });

  test("the test that uses the change is the nearest", () => {
    const { reach, holds } = judged(files, edit("n > 0", "n > 5"), results("passed"));
    expect([nearestTests(reach), holds]).toEqual([[device, plain], []]);
  });
});

describe("beside a test that needs the network", () => {
  const TESTS = "test/client.test.js";
  const files = {
    "src/client.js": 'export const url = (id) => "/" + id;\nexport const link = (id) => url(id);\n',
    "src/hosts.json": "[]\n",
    "src/hosts.js": 'export const hosts = read("hosts.json");\n',
    "test/hosts.test.js": 'import "../src/hosts.js";\ntest("resolves", () => {});\n',
    [TESTS]: `import { link, url } from "../src/client.js";
test("fetches", () => assert.ok(fetch(url(1))));
test("other", () => assert.ok(1));
`,
  };
  const edit = (path, from, to) => change(path, files[path], files[path].replace(from, to));
  const code = edit("src/client.js", '"/"', '"/v2/"');
  const results = [
    [TESTS, "fetches", "failed"],
    [TESTS, "other", "passed"],
    ["test/hosts.test.js", "resolves", "skipped"],
  ];

  test("a passing neighbour in its file does not vouch for the change, and the patch's own test does", () => {
    expect(judged(files, [code], results).holds).toEqual(["escalate unchecked"]);
    const own = edit(TESTS, /$/, 'test("links", () => assert.equal(link(1), "/v2/1"));\n');
    const { holds } = judged(files, [code, own], [...results, [TESTS, "links", "passed"]]);
    expect(holds).toEqual([]);
  });

  test("data is reached by its name, and a comment needs no test", () => {
    expect(judged(files, [edit("src/hosts.json", "[]", "[1]")], results).holds).toEqual(["escalate unchecked"]);
    expect(judged(files, [edit("src/client.js", "id;", "id; // by id")], results).holds).toEqual([]);
  });

  test("a failure that cannot be traced to a file may be the only test of anything", () => {
    const unplaced = [
      [null, "pings", "failed"],
      [null, "adds", "passed"],
    ];
    expect(judged({}, [change("lib/ping.rb", "x = 1\n", "x = 2\n")], unplaced).holds).toEqual(["escalate unchecked"]);
  });
});
