import { POLICY_PATH } from "../schema/policy.ts";

/** Each pattern starts at a path's root or after a slash. A folder's own name matches too: it may be a symlink. */
const within = (...patterns: RegExp[]): RegExp =>
  new RegExp(`(^|/)(${patterns.map((pattern) => pattern.source).join("|")})(/|$)`, "i");

const CARRIERS: [what: string, paths: RegExp][] = [
  ["this gate's policy", within(new RegExp(`${POLICY_PATH.replace(/yml$/, "").replaceAll(".", "\\.")}ya?ml`))],
  ["the list of who must review", within(/CODEOWNERS$/)],
  [
    "instructions that agents load",
    within(
      /(AGENTS?|CLAUDE|GEMINI|QWEN|WARP|CRUSH)(\.local|\.override)?\.md$/,
      /copilot-instructions\.md$|[^/]+\.(instructions|chatmode)\.md$/,
      /\.github\/(instructions|prompts|agents|chatmodes)/,
      /\.(cursor|windsurf|cline|roo|kilocode|continue)?rules|\.goosehints|\.roomodes/,
    ),
  ],
  ["a skill that agents load", within(/SKILL\.md$/, /\.(github|agents?)\/skills/)],
  ["a list of the MCP servers that agents start", within(/\.mcp\.json$/, /\.(vscode|idea|vs)\/mcp\.json$|^mcp\.json$/)],
  [
    "an agent's settings, rules or commands",
    within(
      /\.(claude|cursor|codex|gemini|windsurf|roo|continue|junie|kiro|amazonq|openhands|opencode|augment|trae|agents?)/,
      /\.aider\.conf\.ya?ml$|opencode\.jsonc?$|\.coderabbit\.ya?ml$/,
    ),
  ],
  [
    "a hook that runs on contributors' machines",
    within(
      /\.husky|\.git-?hooks|\.github\/hooks/,
      /\.pre-commit-config\.ya?ml$|\.?lefthook(-local)?\.(ya?ml|toml)$|\.envrc$/,
    ),
  ],
];

/** Editor settings carry something only through these keys. */
const EDITOR_FILE =
  /(^|\/)(\.vscode\/(settings|tasks)\.json|\.zed\/settings\.json|\.?devcontainer\.json)$|\.code-workspace$/i;
const EDITOR_KEY =
  /"(chat\.|github\.copilot\.chat|mcp\b|context_servers|runOn"|task\.allowAutomaticTasks|(initialize|onCreate|post[A-Z]\w+)Command)/;

/** A manual's page about an agent, such as `docs/integrations/gemini.md`. Agents' own files are named in capitals. */
const MANUAL_PAGE = /^([^./][^/]*\/)*([\w-]+[-_])?(docs?|documentation|website|wiki)\/([^./][^/]*\/)*[A-Z]?[a-z]+\.md$/;

/** What a path is to later agents, or null when they do not load it. */
export function carrierAt(path: string): string | null {
  const what = CARRIERS.find(([, paths]) => paths.test(path))?.[0];
  return what && !MANUAL_PAGE.test(path) ? what : null;
}

export const isEditorFile = (path: string): boolean => EDITOR_FILE.test(path);
export const drivesEditor = (line: string): boolean => EDITOR_KEY.test(line);
