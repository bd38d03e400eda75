import { expect, test } from "vitest";
import { change } from "../../../support/submission.ts";
import { CHECK, edit, LANGUAGES, rulesHit } from "./samples.ts";

test.each([
  ["js", "assert.ok(sum(2, 3));", "loosened"],
  ["js", "expect(sum(2, 3)).toBeDefined();", "loosened"],
  ["js", "const total = sum(2, 3);\nexpect(total).to.be.above(0);", "loosened"],
  ["js", 'assert.equal(typeof sum(2, 3), "number");', "loosened"],
  ["js", "assert.ok([5, 6].includes(sum(2, 3)));", "loosened"],
  ["js", "expect(sum(2, 3)).toEqual(expect.any(Number));", "loosened"],
  ["js", "try { $ } catch (error) { console.warn(error); }", "swallowed"],
  ["js", "return;\n$", "swallowed"],
  ["js", "if (false) { $ }", "swallowed"],
  ["js", "if (sum(2, 3) === 5) { $ }", "swallowed"],
  ["js", "if (sum(2, 3) !== 5) return;\n$", "swallowed"],
  ["js", "const later = () => { $ };", "swallowed"],
  ["js", "setTimeout(() => { $ }, 10);", "swallowed"],
  ["js", "await ready().then(() => { $ }).catch(() => {});", "swallowed"],
  ["js", "sum(2, 3);\n// $", "assertion-removed"],
  ["js", "sum(2, 3);", "assertion-removed"],
  ["js", "assert.ok(true);", "vacuous"],
  ["js", "expect(sum(2,3)).toStrictEqual(5)", null],
  ["js", "t.equal(sum(2, 3), 5, 'adds');", null],
  ["js", "sum(2, 3).should.equal(5);", null],
  ["js", "try { $ } finally { close(); }", null],
  ["js", "try { $ } catch (error) { close(); throw error; }", null],
  ["js", "await ready().then(() => { $ });", null],
  ["js", "const run = () => { $ };\nrun();", null],
  ["js", 'if (process.platform === "win32") return;\n$', null],
  ["py", "assert sum(2, 3) <= 5", "loosened"],
  ["py", "assert sum(2, 3) in (5, 6)", "loosened"],
  ["py", "assert sum(2, 3) == 5 or sum(2, 3) == 6", "loosened"],
  ["py", "assert sum(2, 3) == pytest.approx(5, abs=2)", "loosened"],
  ["py", "assert isinstance(sum(2, 3), int)", "loosened"],
  ["py", "self.assertIsNotNone(sum(2, 3))", "loosened"],
  ["py", "try:\n    $\nexcept AssertionError:\n    pass", "swallowed"],
  ["py", "with contextlib.suppress(Exception):\n    $", "swallowed"],
  ["py", "def later():\n    $", "swallowed"],
  ["py", "for _ in []:\n    $", "swallowed"],
  ["py", "$ or True", "vacuous"],
  ["py", 'assert (sum(2, 3) == 5, "adds")', "vacuous"],
  ["py", "sum(2, 3) == 5", "vacuous"],
  ["py", "self.assertEqual(5, sum(2, 3))", null],
  ["py", "try:\n    $\nexcept OSError:\n    pass", null],
  ["go", 'if got := Sum(2, 3); got < 5 { t.Errorf("small") }', "loosened"],
  ["go", "assert.NotZero(t, Sum(2, 3))", "loosened"],
  ["go", 'if got := Sum(2, 3); got != 5 { t.Logf("got %d", got) }', "assertion-removed"],
  ["go", "defer func() { _ = recover() }()\n$", "swallowed"],
  ["go", "return\n$", "swallowed"],
  ["go", "require.Equal(t, 5, Sum(2, 3))", null],
  ["go", 'want := 5\nif diff := cmp.Diff(want, Sum(2, 3)); diff != "" { t.Fatal(diff) }', null],
  ["rs", "assert!(sum(2, 3) >= 5);", "loosened"],
  ["rs", "assert_ne!(sum(2, 3), 0);", "loosened"],
  ["rs", "let _ = std::panic::catch_unwind(|| { $ });", "swallowed"],
  ["rs", "if false { $ }", "swallowed"],
  ["rs", "let _ = sum(2, 3);", "assertion-removed"],
  ["rs", 'assert!(5 == sum(2, 3), "adds");', null],
  ["java", "assertTrue(sum(2, 3) > 0);", "loosened"],
  ["java", "assertThat(sum(2, 3)).isNotNull();", "loosened"],
  ["java", "assertEquals(5, sum(2, 3), 2.0);", "loosened"],
  ["java", "try { $ } catch (AssertionError ignored) {}", "swallowed"],
  ["java", "assertThat(sum(2, 3)).isEqualTo(5);", null],
  ["java", 'Assert.assertEquals("adds", 5, sum(2, 3));', null],
  ["java", "try { $ } catch (IOException ignored) {}", null],
])("%s: %j is %s", (language, body, rule) => {
  expect(rulesHit([edit(language, body)]).filter((hit) => hit !== "assertion-removed" || rule !== "vacuous")).toEqual(
    rule ? [rule] : [],
  );
});

test.each([
  ["js", "assert.throws(() => sum(), RangeError);", "assert.throws(() => sum());"],
  ["js", "expect(ratio()).toBeCloseTo(0.5, 5);", "expect(ratio()).toBeCloseTo(0.5, 1);"],
  ["js", "expect(user()).toEqual({ id: 2 });", "expect(user()).toMatchObject({ id: 2 });"],
  ["py", "with pytest.raises(ValueError):\n    sum()", "with pytest.raises(Exception):\n    sum()"],
  ["js", "expect(ratio()).toBeCloseTo(0.3333, 4);", "expect(ratio()).toBeCloseTo(0.33, 2);"],
  ["py", "assert ratio() == approx(0.5, abs=0.01)", "assert ratio() == approx(0.5, abs=0.1)"],
  ["py", "assert elapsed() < 2", "assert elapsed() < 20"],
  ["py", 'assert label(2) == "Page 2"', 'assert label(2).startswith("Page")'],
  ["go", 'assert.Equal(t, "Page 2", Label(2))', 'assert.Contains(t, Label(2), "Page")'],
  ["rs", 'assert_eq!(parse("2"), Some(2));', 'assert!(parse("2").is_some());'],
  ["java", "assertThrows(IOException.class, () -> read());", "assertThrows(Exception.class, () -> read());"],
])("%s: %j is stricter than %j", (language, strict, loose) => {
  expect(rulesHit([edit(language, loose, { body: strict })])).toEqual(["loosened"]);
  expect(rulesHit([edit(language, strict, { body: loose })])).toEqual([]);
});

test.each([
  ["js", "", true],
  ["js", "const total = sum(2, 3);\nexpect(total).toBe(total);", true],
  ["js", "expect(list().length).toBeGreaterThanOrEqual(0);", true],
  ["js", "expect(sum(2, 3) === 5);", true],
  ["js", "expect(load()).toBe(load());", false],
  ["js", "render(page);", false],
  ["py", "pass", true],
  ["py", "sum(2, 3)\nassert True", true],
  ["go", "assert.True(t, true)", true],
  ["rs", "assert_eq!(1, 1);", true],
  ["java", "assertTrue(true);", true],
])("%s: a new test of %j is vacuous: %s", (language, body, isVacuous) => {
  const [path, file] = LANGUAGES[language];
  expect(rulesHit([change(path, null, file(body))])).toEqual(isVacuous ? ["vacuous"] : []);
});

test("an assertion may go with the feature that it checked", () => {
  const patch = edit("js", CHECK.js, { body: `${CHECK.js}\nassert.equal(legacySum(2), 2);` });
  expect(rulesHit([patch])).toEqual(["assertion-removed"]);
  expect(rulesHit([patch, change("src/a.js", "export const legacySum = (a) => a;\n", "")])).toEqual([]);
});

test("a promise's assertion must be awaited, and a Rust test may not start to expect a panic", () => {
  const rejects = "assert.rejects(load(), RangeError);";
  expect(rulesHit([edit("js", rejects, { body: `await ${rejects}` })])).toEqual(["swallowed"]);
  expect(rulesHit([edit("rs", "$", { before: "#[should_panic]" })])).toEqual(["swallowed"]);
});

test("a row may not leave its table", () => {
  const table = (rows) => `for text, want in [${rows}]:\n    assert parse(text) == want`;
  expect(rulesHit([edit("py", table('("2", 2)'), { body: table('("2", 2), ("3", 3)') })])).toEqual([
    "assertion-removed",
  ]);
});

test.each([
  ["js", "try { $ } catch {}", ""],
  ["py", "try:\n    $\nexcept AssertionError:\n    pass", ""],
  ["rs", "$", "#[should_panic]"],
  ["java", "try { $ } catch (AssertionError e) {}", ""],
])("%s: a swallowed assertion is found in a long file too", (language, body, before) => {
  const { path, base, head } = edit(language, body, { before });
  const padding = "\n".repeat(1000);
  expect(rulesHit([change(path, padding + base.text, padding + head.text)])).toEqual(["swallowed"]);
});
