import type { Tool } from "../../../checks/checker.ts";
import { readDiff } from "./format-diff.ts";
import { argumentsOf, brings, inEnvironment, without } from "./tool.ts";

export const black: Tool = {
  name: "black",
  kind: "format",
  isCalledBy: (words) => argumentsOf("black", words)?.includes("--check") ?? false,
  invocation(words) {
    const own = without(argumentsOf("black", words) ?? [], ["--color"]);
    return { command: inEnvironment("black", ["--check", "--diff", ...own]), read: readDiff("black") };
  },
  toolchains: brings("black"),
};
