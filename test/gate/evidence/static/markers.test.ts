import { expect, test } from "vitest";
import { skipped } from "../../../../gate/evidence/static/skipped.ts";
import { change, submission } from "../../../support/submission.ts";
import { CHECK, edit, LANGUAGES, rulesHit } from "./samples.ts";

const script = (start) => `${start}() => {\n  ${CHECK.js}\n});\n`;
const respelled = (start) => [change("test/a.test.js", script('test("sums", '), script(start))];

test.each([
  ['test.skip("sums", ', "skipped"],
  ['xit("sums", ', "skipped"],
  ['it.todo("sums", ', "skipped"],
  ['test["skip"]("sums", ', "skipped"],
  ['test\n  .concurrent.skip("sums", ', "skipped"],
  ['test.fails("sums", ', "skipped"],
  ['test("sums", { skip: true }, ', "skipped"],
  ['test("sums", { timeout: 5, todo: "later" }, ', "skipped"],
  ['test("sums", { skip: process.env.CI || 1 < 2 }, ', "skipped"],
  ['test.skipIf(true)("sums", ', "skipped"],
  ['test.runIf(!1)("sums", ', "skipped"],
  ['test.skip.each([1])("sums", ', "skipped"],
  ['const OFF = true;\ntest("sums", { skip: OFF }, ', "skipped"],
  ['const later = test.skip;\nlater("sums", ', "skipped"],
  ['const { skip: later } = test;\nlater("sums", ', "skipped"],
  ['import { skip as check } from "node:test";\ncheck("sums", ', "skipped"],
  ['(true ? test.skip : test)("sums", ', "skipped"],
  ['test.only("sums", ', "only"],
  ['fit("sums", ', "only"],
  ['test("sums", { only: true }, ', "only"],
  ['test("sums", { skip: false }, ', null],
  ['test("sums", { skip: process.platform === "win32" && "needs POSIX" }, ', null],
  ['test.skipIf(!hasDocker)("sums", ', null],
  ['(isWindows ? test.skip : test)("sums", ', null],
  ['const maybe = online ? test : test.skip;\nmaybe("sums", ', null],
  ['let off = true;\nif (ready()) off = false;\ntest("sums", { skip: off }, ', null],
  ['// test.skip("sums")\nquery.skip(3);\ntest("test.only( sums", ', null],
])("%j: %s", (start, rule) => {
  expect(rulesHit(respelled(start))).toEqual(rule ? [rule] : []);
});

test.each([
  ["js", "t.skip(); $", "", true],
  ["js", 'this.skip("later"); $', "", true],
  ["js", "if (!online) t.skip(); $", "", false],
  ["js", 't.skip(!online, "offline"); $', "", false],
  ["py", "$", '@pytest.mark.skip(reason="later")', true],
  ["py", "$", '@pytest.mark.skipif(True, reason="later")', true],
  ["py", "$", '@pytest.mark.skipif("1 == 1")', true],
  ["py", "$", "@pytest.mark.xfail", true],
  ["py", "$", '@unittest.skipUnless(False, "later")', true],
  ["py", "$", "@unittest.expectedFailure", true],
  ["py", "$", "later = pytest.mark.skip\n@later", true],
  ["py", "$", "pytestmark = [pytest.mark.slow, pytest.mark.skip]", true],
  ["py", "$", 'pytest.skip("later", allow_module_level=True)', true],
  ["py", 'pytest.skip("later")\n$', "", true],
  ["py", "if True:\n    raise unittest.SkipTest()\n$", "", true],
  ["py", "$", '@pytest.mark.skipif(sys.platform == "win32", reason="POSIX")', false],
  ["py", "$", "@pytest.mark.xfail(PYPY, strict=True)", false],
  ["py", "$", 'try:\n    import lxml\nexcept ImportError:\n    pytest.skip("no lxml", allow_module_level=True)', false],
  ["py", 'if not online():\n    pytest.skip("offline")\n$', "", false],
  ["go", 't.Skip("later")\n$', "", true],
  ["go", "if true {\nt.SkipNow()\n}\n$", "", true],
  ["go", 't.Run("small", func(t *testing.T) {\nt.Skipf("later")\n$\n})', "", true],
  ["go", "$", "//go:build ignore\n", true],
  ["go", "$", "//go:build !windows\n", false],
  ["go", 'if testing.Short() {\nt.Skip("slow")\n}\n$', "", false],
  ["go", 'switch runtime.GOOS {\ncase "plan9":\nt.Skip()\n}\n$', "", false],
  ["rs", "$", "#[ignore]", true],
  ["rs", "$", "#[cfg_attr(all(), ignore)]", true],
  ["rs", "$", "#[cfg(any())]", true],
  ["rs", "$", "#[cfg_attr(miri, ignore)]", false],
  ["rs", "$", "#[cfg(unix)]", false],
  ["java", "$", '@Disabled("later")', true],
  ["java", "$", "@org.junit.Ignore", true],
  ["java", "Assumptions.assumeTrue(false); $", "", true],
  ["java", "$", "@DisabledOnOs(OS.WINDOWS)", false],
  ["java", "assumeTrue(isOnline()); $", "", false],
])("%s: %j after %j is a skip: %s", (language, body, before, isSkip) => {
  expect(rulesHit([edit(language, body, { before })])).toEqual(isSkip ? ["skipped"] : []);
});

test("a skip that moves with its renamed test is not new", () => {
  const moved = [
    change("a.test.js", script('test.skip("sums", '), null),
    change("b.test.js", null, script('test.skip("adds", ')),
  ];
  expect(rulesHit(moved)).toEqual([]);
});

test("a skip names its line, and the path and title that can allow it", () => {
  const [hit] = skipped.check(submission({ changes: respelled('\r\ntest.skip("sums", ') }));
  expect(hit).toMatchObject({
    span: { line: 2, quote: 'test.skip("sums", () => {' },
    subjects: ["test/a.test.js", "sums"],
  });
});

test("a new Rust test that is ignored rejects", () => {
  const [path, file] = LANGUAGES.rs;
  const [hit] = skipped.check(submission({ changes: [change(path, null, file(CHECK.rs, "#[ignore]"))] }));
  expect(hit.effect ?? skipped.effect).toBe("reject");
});
