import { join } from "node:path/posix";
import type { CiStep } from "./workflows.ts";

type Inputs = CiStep["with"];

const ruff = ({ args = "check", src = "." }: Inputs): string => `ruff ${args} ${src}`;
const preCommit = (inputs: Inputs): string => `pre-commit run ${inputs.extra_args ?? inputs["extra-args"] ?? ""}`;
const clippy = ({ args = "" }: Inputs): string => `cargo clippy ${args}`;

/** Actions that only install a tool and call it, each with that call. */
const COMMANDS = new Map<string, (inputs: Inputs) => string>([
  ["astral-sh/ruff-action", ruff],
  ["chartboost/ruff-action", ruff],
  ["psf/black", ({ options = "--check", src = "." }) => `black ${options} ${src}`],
  ["py-actions/flake8", ({ args = "", path = "." }) => `flake8 ${args} ${path}`],
  ["jakebailey/pyright-action", (inputs) => `pyright ${inputs["extra-args"] ?? ""}`],
  ["pre-commit/action", preCommit],
  ["j178/prek-action", preCommit],
  ["golangci/golangci-lint-action", ({ args = "" }) => `golangci-lint run ${args}`],
  ["dominikh/staticcheck-action", () => "staticcheck ./..."],
  ["actions-rs/cargo", ({ command = "", args = "" }) => `cargo ${command} ${args}`],
  ["actions-rs/clippy-check", clippy],
  ["auguwu/clippy-action", clippy],
  ["actions-rust-lang/rustfmt", () => "cargo fmt --all --check"],
]);

/** What a step would run, as a shell script. No action is ever run. */
export function scriptOf({ run, uses = "", with: inputs, folder }: CiStep): { script: string; folder: string } {
  if (run) return { script: run, folder };
  const script = COMMANDS.get(uses)?.(inputs).replaceAll("\n", " ") ?? "";
  return { script, folder: join(inputs["working-directory"] ?? ".", ".") };
}
