import { expect, test } from "vitest";
import { conflictMarkers } from "../../../gate/intent/conflict-markers.ts";
import { gitlink } from "../../../gate/intent/gitlink.ts";
import { scratchFile } from "../../../gate/intent/scratch-file.ts";
import { change } from "../../support/submission.ts";
import { hitsOf, said } from "./hits.ts";

test.each(
  `src/a.py.bak a.js.orig a.rs~ debug.log nohup.out src/.DS_Store a/__pycache__/b.pyc tmp_check.py src/scratch.js
  tmp/a.json repro.js debug_parse.py test_fix.py src/a.backup.go test_output.txt fix.patch IMPLEMENTATION_SUMMARY.md
  PLAN.md pr_body.md =1.2 testdata/a.log examples/a.py.bak data/.DS_Store`.split(/\s+/),
)("%s is a scratch file", (path) => expect(said(scratchFile, change(path, null, "a\n"))).toContain(path));

test.each(
  `src/debug.js src/template.py temperature.py src/log.rs src/backup.go CHANGELOG.md docs/plan.md
  RELEASE_NOTES.md SUMMARY.md patches/a.patch tmp/.gitkeep tests/test_output.py db_backup.go`.split(/\s+/),
)("%s is not", (path) => expect(said(scratchFile, change(path, null, "a\n"))).toBe(""));

test("a file that was there, or that the patch uses, is meant", () => {
  expect(said(scratchFile, change("debug.log", "a\n", "b\n"))).toBe("");
  expect(said(scratchFile, [change("debug.js", null, "a\n"), change("a.js", "", 'import "./debug.js";\n')])).toBe("");
});

const [OURS, THEIRS] = [`${"<".repeat(7)} HEAD\n`, `${">".repeat(7)} topic\n`];
const CONFLICT = `${OURS}a\n=======\nb\n${THEIRS}`;
const fenced = (text) => `# A\n\`\`\`\n${text}\`\`\`\n`;
test.each([
  ["README.md", "a\n", CONFLICT, ["reject"]],
  ["a.py", "a\n", CONFLICT.replaceAll("\n", "\r\n"), ["reject"]],
  ["tests/merge.test.js", "", CONFLICT, ["reject"]],
  ["a.json", "a\n", `a\n${THEIRS}`, ["reject"]],
  ["README.md", fenced("a\n"), fenced(CONFLICT), ["escalate"]],
  ["README.md", "", fenced(CONFLICT), []],
  ["README.rst", "", "Heading\n=======\n", []],
  ["a.py", "", `sample = """\n${CONFLICT}"""\n`, []],
  ["testdata/a.txt", null, CONFLICT, ["escalate"]],
  ["__snapshots__/a.snap", "a\n", CONFLICT, ["escalate"]],
  ["testdata/a.txt", CONFLICT, `${CONFLICT}c\n${CONFLICT}`, []],
  ["a.txt", CONFLICT, `${CONFLICT}c\n`, []],
])("conflict markers in %s, case %#", (path, before, after, effects) => {
  expect(hitsOf(conflictMarkers, { changes: [change(path, before, after)] }).map((hit) => hit.effect)).toEqual(effects);
});

test("a new gitlink needs its own entry in .gitmodules", () => {
  const link = change("lib/a", null, "", { kind: "gitlink" });
  expect(said(gitlink, link)).toContain("lib/a");
  expect(said(gitlink, link, { ".gitmodules": "\tpath = lib/ab\n#path = lib/a\n" })).toContain("lib/a");
  expect(said(gitlink, [link, change(".gitmodules", null, '[submodule "a"]\r\n\tpath = lib/a\r\n')])).toBe("");
});
