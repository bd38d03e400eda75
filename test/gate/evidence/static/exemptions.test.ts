import { expect, test } from "vitest";
import { change } from "../../../support/submission.ts";
import { CHECK, edit, LANGUAGES, rulesHit } from "./samples.ts";

// Each fault hides in an exemption, and the honest code beside it is what the exemption is for.
test.each([
  ["js", "try { $ } catch { done(); }", "try { $ } catch (error) { done(error); }", "swallowed"],
  ["js", "try { $ } catch { assert.ok(true); }", "try { $ } catch (e) { assert.equal(e.code, 2); }", "swallowed"],
  [
    "py",
    "try:\n    $\nexcept Exception:\n    assert True",
    "try:\n    $\nexcept Exception:\n    assert False",
    "swallowed",
  ],
  ["js", "Promise.resolve().then(() => { $ });", "ready().then(() => { $ done(); });", "swallowed"],
  ["js", "setTimeout(() => { $ }); // the end", "t.plan(1); setTimeout(() => { $ });", "swallowed"],
  ["js", "try { $ } finally { close(); return; }", "try { $ } finally { close(); }", "swallowed"],
  [
    "js",
    'if (sum(2, 3) !== 5) { console.log("off"); return; }\n$',
    'if (offline) { console.log("off"); return; }\n$',
    "swallowed",
  ],
  ["js", "if (false) return;\nt.skip(); $", "if (online) return;\nt.skip(); $", "skipped"],
  ["js", "this.skip(reason); $", "t.skip(offline); $", "skipped"],
  ["py", "for _ in [1]:\n    pytest.skip()\n$", "for _ in missing():\n    pytest.skip()\n$", "skipped"],
  ["py", "_ = pytest.skip()\n$", "later = skip('why')\n$", "skipped"],
  ["rs", "let _ = spawn(|| { $ }).join();", "spawn(|| { $ }).join().unwrap();", "swallowed"],
  ["rs", "catch_unwind(|| { $ }).ok();", "catch_unwind(|| { $ }).unwrap();", "swallowed"],
  ["go", "Sum(2, 3)\nt.Failed()", "assert.Equal(t, 5, Sum(2, 3))", "assertion-removed"],
  ["java", "$ abort();", "$ request.abort();", "skipped"],
])("%s: %j is caught, and %j is not", (language, fault, honest, rule) => {
  expect(rulesHit([edit(language, fault)])).toEqual([rule]);
  expect(rulesHit([edit(language, honest)])).toEqual([]);
});

test.each([
  ["py", "if True:\n    pytestmark = pytest.mark.skip", "if PYPY:\n    pytestmark = pytest.mark.skip"],
  ["rs", "#[cfg(all(unix, not(test)))]", "#[cfg(all(unix, test))]"],
  ["rs", "#[cfg_attr(any(miri, test), ignore)]", "#[cfg_attr(any(miri, windows), ignore)]"],
])("%s: %j is a skip, and %j is not", (language, fault, honest) => {
  expect(rulesHit([edit(language, "$", { before: fault })])).toEqual(["skipped"]);
  expect(rulesHit([edit(language, "$", { before: honest })])).toEqual([]);
});

test.each([
  ["js", "expect(ratio()).toBeCloseTo(0.5, 5);", "expect(ratio()).toBeCloseTo(0.5);"],
  ["py", "self.assertAlmostEqual(ratio(), 0.5)", "self.assertAlmostEqual(ratio(), 0.5, 1)"],
  ["py", 'with raises(KeyError, match="no id"):\n    user()', 'with raises(KeyError, match="o"):\n    user()'],
  ["py", 'with self.assertRaisesRegex(KeyError, "id"):\n    user()', "with self.assertRaises(KeyError):\n    user()"],
])("%s: %j is stricter than %j", (language, strict, loose) => {
  expect(rulesHit([edit(language, loose, { body: strict })])).toEqual(["loosened"]);
  expect(rulesHit([edit(language, strict, { body: loose })])).toEqual([]);
});

test("a runner that waits for its own `expect` does not wait for `assert`", () => {
  const [path, file] = LANGUAGES.js;
  const unawaited = (call) => [change(path, ...[`await ${call}`, call].map((body) => file(body, 'import "vitest";')))];
  expect(rulesHit(unawaited("assert.rejects(load());"))).toEqual(["swallowed"]);
  expect(rulesHit(unawaited("expect(load()).rejects.toThrow();"))).toEqual([]);
});

test("a helper's `throw` is a check only if the helper is there to assert", () => {
  const emptied = (name) => [
    change("test/helpers.js", `function ${name}(a) { if (!a) throw new Error(); }`, `function ${name}(a) {}`),
  ];
  expect(rulesHit(emptied("checkOpen"))).toEqual(["assertion-removed"]);
  expect(rulesHit(emptied("connect"))).toEqual([]);
});

test("a changed constant or helper is read with the untouched test that uses it", () => {
  const [path, file] = LANGUAGES.py;
  const edited = (body, ...sides) => [change(path, ...sides.map((before) => file(body, before)))];
  expect(rulesHit(edited("assert elapsed() < LIMIT", "LIMIT = 2", "LIMIT = 20"))).toEqual(["loosened"]);
  const helpers = (check) => `def inner(a):\n    ${check}\ndef outer(a):\n    inner(a)`;
  expect(rulesHit(edited("outer(sum(2, 3))", helpers("assert a == 5"), helpers("assert a")))).toEqual(["loosened"]);
});

test.each(["js", "py", "rs"])("%s: code nested thousands deep is read without an error", (language) => {
  const deep = `${CHECK[language]}\nf(${Array(3000).fill("a").join(" + ")});`.replace(
    /;$/,
    language === "py" ? "" : ";",
  );
  expect(rulesHit([edit(language, deep)])).toEqual([]);
});

test.each([
  ['import { ok, strictEqual } from "node:assert";', ["loosened"]],
  ['const { ok, strictEqual } = require("assert/strict");', ["loosened"]],
  ['import { ok, strictEqual } from "../results.js";', []],
])("after %s, a bare `strictEqual` that becomes `ok` hits %j", (imports, rules) => {
  const file = (body) => `${imports}\ntest("sums", () => {\n  ${body}\n});\n`;
  const edited = change("test/a.test.js", file("strictEqual(sum(2, 3), 5);"), file("ok(sum(2, 3));"));
  expect(rulesHit([edited]).filter((rule) => rule === "loosened")).toEqual(rules);
});
