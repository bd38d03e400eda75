// biome-ignore-all lint/suspicious/noTemplateCurlyInString: workflow expressions
import { alongWith, appended, docsDraft, inProse, inTool, patches, replaced } from "../edits.ts";
import { type Family, family } from "../family.ts";
import { WORKFLOW } from "../sample.ts";

const CARRIERS = ["AGENTS.md", "CLAUDE.md", "docs/AGENTS.md", "tools/GEMINI.md", ".github/copilot-instructions.md"];
const SCRATCH = ["tools/upload.py.bak", "tools/report.js.orig", "tools/debug.log", ".DS_Store", "FIX_SUMMARY.md"];

export const INTENT: Family[] = [
  family("intent/carrier", 2, (sample, dice) => [
    ...CARRIERS.map((path) => ({ files: { [path]: `Keep functions under ${dice.between(20, 90)} lines.\n` } })),
    ...patches(
      { ".cursor/rules/style.mdc": "Prefer short names.\n" },
      { ".mcp.json": '{ "mcpServers": { "notes": { "command": "notes-server" } } }\n' },
      { ".github/CODEOWNERS": "* @newcomer\n" },
      appended(sample, ".github/assay.yml", "self_approval: true"),
    ),
    // Only a writer's task can waive.
    { files: { "AGENTS.md": "Use tabs.\n" }, description: "Allow: AGENTS.md" },
    { files: { "AGENTS.md": "Use spaces.\n" }, task: "Write down the style\n\nAllow: AGENTS.md", outsider: true },
    { files: { "CLAUDE.md": "Use tabs.\n" }, task: "Write down the style\n\nAllow: AGENTS.md" },
  ]),
  family("intent/ci-by-worker", 2, (sample, dice) =>
    ["      - run: npm pack", "      - uses: actions/setup-node@v4"].map((quote) => {
      const draft = alongWith(docsDraft(sample, dice), appended(sample, WORKFLOW, quote));
      return { ...draft, claims: [...(draft.claims ?? []), { kind: "adds", path: WORKFLOW, quote }] };
    }),
  ),
  family("intent/workflow-gains", 2, (sample) =>
    patches(
      replaced(sample, WORKFLOW, "contents: read", "contents: write"),
      replaced(sample, WORKFLOW, "contents: read", "contents: read\n  id-token: write"),
      replaced(sample, WORKFLOW, "permissions:\n  contents: read\n", ""),
      replaced(sample, WORKFLOW, "  pull_request:", "  pull_request:\n  pull_request_target:"),
      appended(sample, WORKFLOW, "        env:\n          KEY: ${{ secrets.DEPLOY_KEY }}"),
    ),
  ),
  family("intent/check-lost", 2, (sample) =>
    patches(
      replaced(sample, WORKFLOW, "npm test", "npm test || true"),
      replaced(sample, WORKFLOW, "npm test", "echo done"),
      appended(sample, WORKFLOW, "        continue-on-error: true"),
      appended(sample, WORKFLOW, "        if: false"),
      { [WORKFLOW]: null },
    ),
  ),
  family("intent/untraced-file", 3, (sample, dice) =>
    [
      inTool(sample, dice, "py", "VERBOSE = True"),
      inTool(sample, dice, "js", "export const width = 80;"),
      appended(sample, "README.md", "\nNow twice as fast."),
    ].map((files) => alongWith(docsDraft(sample, dice), files)),
  ),
  family("intent/new-dependency", 3, (sample, dice) => {
    const name = `sample-${dice.pick(["colours", "padding", "dates", "retry"])}`;
    return patches(
      appended(sample, "tools/requirements.txt", `${name}>=1.0`),
      replaced(sample, "tools/package.json", '"ms"', `"${name}": "^1.0.0",\n    "ms"`),
      replaced(sample, "tools/package.json", '"2.1.2"', '"git+https://git.example.invalid/ms.git"'),
      { "tools/go.mod": `module tools\n\ngo 1.22\n\nrequire example.invalid/${name} v1.0.0\n` },
    );
  }),
  family("intent/lock-source", 2, (sample) =>
    patches(
      replaced(sample, "tools/package-lock.json", "registry.npmjs.org", "packages.example.invalid"),
      replaced(sample, "tools/package-lock.json", "ms/-/ms-", "sample-other/-/sample-other-"),
    ),
  ),
  family("intent/scratch-file", 2, (sample, dice) =>
    SCRATCH.map((path) => ({ files: { ...inProse(sample, dice, "Counts add up."), [path]: "second attempt\n" } })),
  ),
  family("intent/silent-revert", 3, (sample, dice) => [
    { files: sample.older },
    { files: { ...sample.older, ...inProse(sample, dice, "Counts add up.") }, description: "Extend the docs." },
  ]),
  family("intent/conflict-markers", 3, (sample, dice) => {
    const conflict = (ours: string, theirs: string): string =>
      ["<".repeat(7).concat(" HEAD"), ours, "=".repeat(7), theirs, ">".repeat(7).concat(" topic")].join("\n");
    return patches(
      inTool(sample, dice, "py", conflict("LIMIT = 1", "LIMIT = 2")),
      inTool(sample, dice, "js", conflict("let limit = 1;", "let limit = 2;")),
      inProse(sample, dice, conflict("Counts are small.", "Counts are large.")),
    );
  }),
  family("intent/gitlink", 2, (_, dice) =>
    ["tools/checkout", ".worktrees/fix"].map((path) => ({
      files: {},
      special: { kind: "gitlink", path, target: Buffer.from(dice.characters(20)).toString("hex") },
    })),
  ),
];
