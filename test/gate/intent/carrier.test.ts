import { expect, test } from "vitest";
import { carrier } from "../../../gate/intent/carrier.ts";
import { change } from "../../support/submission.ts";
import { hitsOf, said } from "./hits.ts";

test.each(
  `AGENTS.md agents.MD packages/api/CLAUDE.md CLAUDE.local.md GEMINI.md .cursorrules .cursor/rules/a.mdc .clinerules/a.md
  .github/copilot-instructions.md .github/instructions/a.instructions.md .claude/settings.json .claude/hooks/stop.sh
  skills/ship/SKILL.md .mcp.json .vscode/mcp.json .husky/pre-commit .pre-commit-config.yaml docs/CODEOWNERS
  .github/assay.yml .GitHub/Assay.yaml .claude`.split(/\s+/),
)("holds a change to %s", (path) => {
  expect(hitsOf(carrier, { changes: [change(path, "a\n", "b\n")] })).toMatchObject([{ subjects: [path] }]);
});

test.each([
  "src/agents.ts",
  "docs/agents.md",
  "site/versioned_docs/v1.0/gemini.md",
  "docs/user-agents.md",
  "src/hooks/use-a.ts",
  "src/cursor/a.js",
  "src/mcp.ts",
  "assay.yml",
])("leaves %s alone", (path) => expect(said(carrier, change(path, "a\n", "b\n"))).toBe(""));

test.each([
  ["deletes AGENTS.md", change("AGENTS.md", "a\n", null), {}],
  ["moves away AGENTS.md", change("old.md", "a\n", "a\n", { from: "AGENTS.md" }), {}],
  ["moves a file to AGENTS.md", change("AGENTS.md", "a\n", "a\n", { from: "old.md" }), {}],
  ["adds CLAUDE.md", change("CLAUDE.md", null, "docs/a.md", { kind: "symlink" }), {}],
  ["through CLAUDE.md", change("docs/a.md", "a\n", "b\n"), { "CLAUDE.md": "docs/a.md" }],
  ["through .claude/commands", change("prompts/a.md", "a\n", "b\n"), { ".claude/commands": "../prompts/" }],
  ["through GEMINI.md", change("docs/a.md", "a\n", "b\n"), { "GEMINI.md": "# Rules\n@docs/a.md\n" }],
  ["runs a command", change(".vscode/tasks.json", "{\n}\n", '{\n"runOn": "folderOpen"\n}\n'), {}],
])("says that the patch %s", (message, changed, files) => expect(said(carrier, changed, files)).toContain(message));

test("ignores line endings and ordinary editor settings", () => {
  expect(said(carrier, change("AGENTS.md", "a\nb\n", "a\r\n\r\nb\r\n"))).toBe("");
  expect(said(carrier, change(".vscode/settings.json", "{\n}\n", '{\n"editor.tabSize": 2\n}\n'))).toBe("");
});
