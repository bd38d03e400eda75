import { recipesOf } from "../syntax/recipes.ts";
import type { Setting } from "../syntax/settings.ts";
import type { RunnerSettings } from "./parts/runner-settings.ts";

export const otherRegistries = ["rubygems.org"];

const readRecipes = (text: string): Setting[] =>
  recipesOf(text).flatMap(({ target, needs, lines }) =>
    [
      ...needs.map((each) => `make ${each}`),
      ...lines.map(({ script, ignoresFailure }) => (ignoresFailure ? `${script} || true` : script)),
    ].map((command): Setting => [`.scripts.${target}`, command]),
  );

/** The tools that belong to no one language, and those of languages that have no folder here. */
export const otherTools: RunnerSettings = {
  programs: {
    kinds: {
      security: /\b(audit|codeql-action\/analyze|semgrep|trivy|gitleaks|zizmor|dependency-review)\b/,
      type: /\btype-?check\b/,
      lint: /\b(\w*lint|shellcheck|pre-commit|rubocop)\b/,
      format: /\b(fmt|format)\b/,
      test: /\b(tests?|rspec|ctest|e2e|verify|check)\b/,
    },
    launcher: /^(time|sudo|exec|env|xvfb-run|[A-Za-z_]\w*=\S*|(docker|podman|sbx) exec( -[it]+)* \w\S*) /,
    interpreter: /^((ba|z)?sh|source|\.|ruby|perl|pwsh|run)$/,
    delegating: /\b(make|just|run|bash|sh)\b|\$[({]|\.\//,
    idle: /^(echo|printf|cd|cp|mv|rm|mkdir|cat|ls|tee|sed|awk|jq|head|tail|git|gh|curl|wget|export|chmod|grep|test|\[+|(docker|podman|sbx) (rm|stop|kill|logs|pull|tag))( |$)/,
  },
  options: { filters: ["--skip", "--ignore", "--exclude"], shortCuts: ["--dry-run"], demands: ["--strict"] },
  readers: [[/(make|just)file$/i, readRecipes]],
  keys: {
    script: /\.scripts\.[\w:-]*(test|lint|check|cov|ci|verify|vet)[\w:-]*$/,
    options: /\.arguments$/,
    excludedCode: /coverage.*\.(omit|exclude)$/,
    includedCode: /coverage.*\.include$/,
  },
  runnerLine: /^\s*test\s*:/,
  loadedUnasked: /setup/i,
};
