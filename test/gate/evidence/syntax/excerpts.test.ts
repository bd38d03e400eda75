import { expect, test } from "vitest";
import { testCasesOf } from "../../../../gate/facts/test-code/cases.ts";
import { testExcerptsOf } from "../../../../gate/facts/test-code/excerpts.ts";
import { change, submission } from "../../../support/submission.ts";
import { rulesHit } from "../static/samples.ts";

/** In each: `first` asserts by itself, `second` through two helpers, and `third` holds text that looks like code. */
const FILES = {
  "test/a.test.js": `function inner(x) {\n  expect(x).toBe(22);\n}\nfunction check(x) {\n  inner(x);\n  expect(x).toBeDefined();\n}
describe("sums", () => {\n  it("first", () => {\n    expect(sum(1)).toBe(11);\n  });\n\n  it("second", () => {\n    check(sum(2));\n  });
  it("third", () => {\n    expect(sum(\`\n  });\n  it("no", () => {\n\`)).toBe(33);\n  });\n});\n`,
  "tests/test_a.py": `def inner(x):\n    assert x == 22\n\ndef check(x):\n    inner(x)\n
class TestSums:\n    @mark.slow\n    def test_first(self):\n        assert sum(1) == 11\n\n    def test_second(self):\n        check(sum(2))\n
    def test_third(self):\n        assert sum("""\ndef test_no():\n""") == 33\n`,
  "a_test.go": `package a\nfunc inner(t *testing.T, x int) {\n\tassert.Equal(t, 22, x)\n}\nfunc check(t *testing.T, x int) {\n\tinner(t, x)\n}
func TestFirst(t *testing.T) {\n\tassert.Equal(t, 11, Sum(1))\n}\nfunc TestSecond(t *testing.T) {\n\tcheck(t, Sum(2))\n}
func TestThird(t *testing.T) {\n\tassert.Equal(t, 33, Sum(\`\n}\nfunc TestNo() {\n\`))\n}\n`,
  "src/a.rs": `pub fn sum(x: u8) -> u8 {\n    x * 44\n}\n#[cfg(test)]\nmod tests {\n    fn inner(x: u8) {\n        assert_eq!(x, 22);\n    }\n    fn check(x: u8) {\n        inner(x);\n    }
    #[test]\n    fn first() {\n        assert_eq!(sum(1), 11);\n    }\n    #[test]\n    fn second() {\n        check(sum(2));\n    }
    #[test]\n    fn third() {\n        assert_eq!(sum("\n    }\n"), 33);\n    }\n}\n`,
  "src/test/java/ATest.java": `class ATest {\n  void inner(int x) {\n    assertEquals(22, x);\n  }\n  void check(int x) {\n    inner(x);\n  }
  @Test\n  void first() {\n    assertEquals(11, sum(1));\n  }\n  @Test\n  void second() {\n    check(sum(2));\n  }
  @Test\n  void third() {\n    assertEquals(33, sum("""\n  }\n"""));\n  }\n}\n`,
};
const excerpt = (path, old, text) =>
  testExcerptsOf(submission({ changes: [change(path, FILES[path], FILES[path].replace(old, text))] }))[0];
const titles = (file) => testCasesOf(file).map(({ title }) => title.toLowerCase().replace(/^test_?/, ""));

test.each(Object.keys(FILES))("%s: only the tests that an edit bears on are read, at their own lines", (path) => {
  for (const [old, title] of Object.entries({ 11: "first", 22: "second", 33: "third" })) {
    const { base, head } = excerpt(path, old, "99");
    expect([titles(base), titles(head)]).toEqual([[title], [title]]);
    expect(head.text.split("\n").findIndex((line) => line.includes("99"))).toBe(
      FILES[path].split("\n").findIndex((line) => line.includes(old)),
    );
  }
});

test.each(Object.keys(FILES))("%s: a helper's helper may not be emptied", (path) => {
  const emptied = FILES[path].replace(/.*22.*/, path.endsWith(".py") ? "    pass" : "");
  expect(rulesHit([change(path, FILES[path], emptied)])).toEqual(["assertion-removed"]);
});

test("a Rust file is not read when only its product changes", () => {
  expect(excerpt("src/a.rs", "44", "55")).toBeUndefined();
});

test("every test is read when its suite's heading changes, or the brackets do not add up", () => {
  expect(titles(excerpt("test/a.test.js", "describe(", "describe.skip(").head)).toHaveLength(3);
  expect(titles(excerpt("test/a.test.js", "sum(1)", "sum(x && /[(]/)").base)).toHaveLength(3);
});
