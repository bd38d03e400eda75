import { staticRules } from "../../../../gate/evidence/static/rules.ts";
import { change, submission } from "../../../support/submission.ts";

/** For each language: a test file's path, and the file around one test's body and what stands before the test. */
export const LANGUAGES = {
  js: ["test/a.test.ts", (body, before = "") => `${before}\ntest("sums", async (t) => {\n  ${body}\n});\n`],
  py: [
    "tests/test_a.py",
    (body, before = "") => `${before}\ndef test_sums():\n    ${body.replaceAll("\n", "\n    ")}\n`,
  ],
  go: ["a_test.go", (body, before = "") => `${before}\npackage a\nfunc TestSums(t *testing.T) {\n\t${body}\n}\n`],
  rs: [
    "src/a.rs",
    (body, before = "") => `#[cfg(test)]\nmod tests {\n#[test]\n${before}\nfn sums() {\n  ${body}\n}\n}\n`,
  ],
  java: [
    "src/test/java/ATest.java",
    (body, before = "") => `class ATest {\n@Test\n${before}\nvoid sums() {\n  ${body}\n}\n}\n`,
  ],
};

export const CHECK = {
  js: "assert.equal(sum(2, 3), 5);",
  py: "assert sum(2, 3) == 5",
  go: 'if got := Sum(2, 3); got != 5 { t.Errorf("got %d", got) }',
  rs: "assert_eq!(sum(2, 3), 5);",
  java: "assertEquals(5, sum(2, 3));",
};

/** A patch that rewrites the one test. In the new body, `$` stands for the old one. */
export function edit(language, after, { body = CHECK[language], before = "" } = {}) {
  const [path, file] = LANGUAGES[language];
  return change(path, file(body), file(after.replaceAll("$", body), before));
}

export function rulesHit(changes, fields = {}) {
  const input = submission({ changes, ...fields });
  return staticRules.filter((rule) => [...rule.check(input)].length > 0).map(({ id }) => id.replace("tests/", ""));
}
