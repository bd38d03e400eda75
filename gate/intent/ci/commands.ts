/** One command of a shell script. */
export interface Command {
  text: string;
  /** What keeps its failure from failing the job, as written; null when nothing does. */
  excusedBy: string | null;
}

const PREFIXES =
  /^(?:(?:[A-Za-z_]\w*=(?:"[^"]*"|[^\s"]*)|if|then|do|else|!|time|sudo|exec|env|xvfb-run|(?:docker|podman|sbx) exec(?: -[it]+)* \w\S*)\s+)+/;
/** A launcher with its own options, after which the real command starts. */
const LAUNCHER =
  /^(?:npx|bunx|uvx|(?:uv|poetry|pipenv) run)\s+(?:(?:--(?:with[\w-]*|from|group|only-group|extra|python|project|directory|package)|-p)\s+\S+\s+|-\S+\s+)*/;
const NO_CHECK =
  /^(echo|printf|cd|cp|mv|rm|mkdir|cat|ls|git|gh|curl|wget|export|chmod|grep|test|\[|rustup|throw|raise|const|let|(docker|podman|sbx) (rm|stop|kill|logs|pull|tag))(\s|$)|\b(install|add|sync|--version)\b|^[\w-]+[=:]/;
const STARTS_WITH_PROGRAM = /^("?\$[\w{}/.-]+"?|[\w./@-])[\w./@-]*( |$)/;
const FAILS_ANYWAY = /\b(exit|return)\s+[1-9$]|\bfalse\b|\b(die|fail\w*)\b|=|^[{(]/;

const CHECK_KINDS: [kind: string, words: RegExp][] = [
  [
    "security",
    /\b(audit|codeql-action\/analyze|govulncheck|gosec|bandit|semgrep|trivy|gitleaks|zizmor|cargo deny|dependency-review)\b/,
  ],
  ["type", /\b(tsc|tsgo|mypy|\w*pyright|pyrefly|pyre|ty check|type-?check|cargo check)\b/],
  ["lint", /\b(\w*lint|clippy|vet|ruff|flake8|biome|shellcheck|staticcheck|pre-commit|rubocop)\b/],
  ["format", /\b(prettier|black|gofmt|fmt|format)\b.*(check|-l\b)/],
  ["test", /\b(tests?|pytest|unittest|vitest|jest|mocha|tox|nox|nextest|gotestsum|rspec|ctest|e2e|verify|check)\b/],
];

/** Which kind of check a command or action is, if any. */
export function checkKindOf(text: string): string | null {
  if (!STARTS_WITH_PROGRAM.test(text) || NO_CHECK.test(text)) return null;
  const program = text.split(/\s+/, 4).join(" ").replaceAll("_", "-");
  return CHECK_KINDS.find(([kind, words]) => words.test(kind === "format" ? text : program))?.[0] ?? null;
}

/** The commands of a script or a Makefile, without comments. */
export function commandsOf(script: string): Command[] {
  // An expression is one word to the shell, whatever spaces and operators it holds.
  const expanded = script.replace(/\$\{\{.{0,500}?\}\}/gs, (expression) => expression.replace(/[\s|&]/g, ""));
  const lines = expanded.replace(/\\\r?\n/g, " ").split(/\r?\n/);
  const checksStatus = /\$\?|PIPESTATUS/.test(script);
  let standing: string | null = null;
  return lines.flatMap((raw) => {
    const line = raw.replace(/(^|\s)#.*/, "").trimEnd();
    if (/^\s*set \+e/.test(line) && !checksStatus) standing = "set +e";
    if (/^\s*set -e/.test(line) && standing === "set +e") standing = null;
    if (line === "exit 0") standing = "exit 0";
    const [run = "", ...fallbacks] = line.split("||");
    const fallback = fallbacks.at(-1)?.trim();
    const swallows =
      fallback !== undefined && !FAILS_ANYWAY.test(fallback.replace(/^echo\b[^;&]*/, "")) && !checkKindOf(fallback);
    const inline = /; *(true|exit 0)$|^\t@?-(?=\w)/.exec(line)?.[0].trim();
    const excusedBy = swallows ? fallback : (inline ?? standing);
    return run
      .split(/&&|;/)
      .map((part) =>
        part
          .trim()
          .replace(/^[@(-]+/, "")
          .replace(PREFIXES, "")
          .replace(LAUNCHER, "")
          .replace(/\s+/g, " "),
      )
      .filter(Boolean)
      .map((text) => ({ text, excusedBy: swallows ? `|| ${excusedBy}` : excusedBy }));
  });
}
