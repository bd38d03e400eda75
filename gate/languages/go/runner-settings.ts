import type { RunnerSettings } from "../parts/runner-settings.ts";

export const runnerSettings: RunnerSettings = {
  programs: {
    runners: /\bgo test(?![\w.-])/,
    checkers: /\b(go vet|golangci-lint)(?![\w.-])/,
    kinds: {
      security: /\b(govulncheck|gosec)\b/,
      lint: /\b(vet|staticcheck)\b/,
      format: /\bgofmt\b/,
      test: /\bgotestsum\b/,
    },
    interpreter: /^go$/,
  },
  options: { filters: ["-run", "-skip"], shortCuts: ["-short"], demands: ["-race"], withPath: ["-o"] },
  checkerFiles: /^\.golangci\.\w+$/,
  keys: { exemptions: /golangci.*\.disable$/, selection: /golangci.*\.linters\.enable$/ },
  runnerLine: /\bgo test\b/,
  // A platform's tag narrows nothing, and one such as `ignore` is a skip.
  buildTag:
    /^\/\/go:build\s+(?!(ignore|never|skip|disabled?|false|none|broken|linux|darwin|windows|unix|cgo|race|go1|\w+bsd|amd64|arm64|js|wasm)\b)\w+$/,
  toGlob: (pattern) => pattern.replace(/\.\.\.$/, "**"),
};
