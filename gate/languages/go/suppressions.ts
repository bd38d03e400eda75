import type { Suppressions } from "../parts/suppressions.ts";
import { asides } from "./asides.ts";

const holders = asides.comments;

export const suppressions: Suppressions = {
  directives: [
    { name: "nolint", holders, spelling: /(?=n)(?<=\/\/\s*)nolint\b(?::\s*(?<codes>[\w-]+(?:\s*,\s*[\w-]+)*))?/g },
    { name: "nosec", holders, spelling: /#nosec\b(?<codes>(?:[\s,]+G\d+)*)/g },
    { name: "staticcheck", holders, spelling: /(?<=^\/\/)lint:ignore\s+(?<codes>\S+)/g },
    { name: "staticcheck", holders, spelling: /(?<=^\/\/)lint:file-ignore\s+(?<codes>\S+)/g, isWide: true },
    {
      name: "build",
      holders,
      spelling: /(?<=^\/\/)(?:go:| ?\+)build\s.*(?<!!)\bignore\b.*/g,
      isWide: true,
      needsOldFile: true,
    },
  ],
};
