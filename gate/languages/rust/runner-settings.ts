import type { RunnerSettings } from "../parts/runner-settings.ts";

export const runnerSettings: RunnerSettings = {
  programs: {
    runners: /\bcargo (test|nextest)(?![\w.-])/,
    checkers: /\bcargo clippy(?![\w.-])/,
    kinds: { security: /\bcargo deny\b/, type: /\bcargo check\b/, lint: /\bclippy\b/, test: /\bnextest\b/ },
    idle: /^rustup( |$)/,
  },
  options: {
    shortCuts: ["--lib", "--doc", "--no-run"],
    thresholds: ["--fail-under-lines"],
    demands: ["-D warnings"],
    withPath: ["-p"],
  },
  keys: {
    exemptions: /\.default-filter$/,
    strictness: /^Cargo\.toml\.(package\.autotests|lib\.(doc)?test|bin\.test)$/,
    severity: /^Cargo\.toml.*\.lints\.\w+\.[\w-]+(\.level)?$/,
  },
  runnerLine: /\b(harness|autotests|cargo test)\b/,
};
