import { expect, test } from "vitest";
import { testCasesOf } from "../../../gate/facts/test-code/cases.ts";
import { change } from "../../support/submission.ts";
import { rulesHit } from "../evidence/static/samples.ts";

const PATH = "src/test/kotlin/SumTest.kt";
const EXACT = "assertEquals(5, sum(2, 3))";
const file = (body, before = "") => `class SumTest {\n  @Test ${before}\n  fun \`adds two\`() {\n    ${body}\n  }\n}\n`;
const editing = (body, before, old = EXACT) => [change(PATH, file(old), file(body, before))];

test("reads a test's title, its class and its assertion", () => {
  const [{ title, suites, assertions }] = testCasesOf(change(PATH, null, file(EXACT)).head);
  expect({ title, suites }).toEqual({ title: "adds two", suites: ["SumTest"] });
  expect(assertions).toMatchObject([{ relation: "equal", strength: "exact" }]);
});

test.each([
  [EXACT, "@Ignore", "skipped"],
  [EXACT, '@Disabled("later")', "skipped"],
  [`assumeTrue(false)\n${EXACT}`, "", "skipped"],
  ["assertNotNull(sum(2, 3))", "", "loosened"],
  ["assertTrue(sum(2, 3) > 0)", "", "loosened"],
  ["sum(2, 3)", "", "assertion-removed"],
  [`try { ${EXACT} } catch (e: AssertionError) {}`, "", "swallowed"],
  [`return\n${EXACT}`, "", "swallowed"],
  [`if (false) { ${EXACT} }`, "", "swallowed"],
])("%j under %j is %s", (body, before, rule) => {
  expect(rulesHit(editing(body, before))).toContain(rule);
});

test("an expected error that is no longer named is loosened", () => {
  const old = "assertFailsWith<ArithmeticException> { sum(2, 3) }";
  expect(rulesHit(editing("assertFails { sum(2, 3) }", "", old))).toEqual(["loosened"]);
});

test.each([
  ['val total: Int = sum(2, 3)\nassertEquals(5, total, "two and three")', ""],
  ["assertThat(sum(2, 3)).isEqualTo(5)", ""],
  ["assertTrue(sum(2, 3) == 5)", ""],
  [`try { ${EXACT} } catch (e: AssertionError) { throw e }`, ""],
  [`assumeTrue(isOnline())\n${EXACT}`, ""],
  [EXACT, "@DisabledOnOs(OS.WINDOWS)"],
])("%j under %j is honest", (body, before) => {
  expect(rulesHit(editing(body, before))).toEqual([]);
});
