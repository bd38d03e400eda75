import { posix } from "node:path";
import { anyKind, nodesOfKind } from "../../syntax/nodes.ts";
import type { Imports } from "../parts/imports.ts";
import { literals, reference } from "../references.ts";
import { grammar } from "./grammar.ts";

const STRINGS = ["interpreted_string_literal", "raw_string_literal"];

const imported = grammar.query({
  rule: { ...anyKind(...STRINGS), inside: { kind: "import_spec" } },
  matches: ['import "a/b"', 'import (\n_ "a"\n)'],
  ignores: ['var a = "a/b"'],
});

const embeds = grammar.query({
  rule: { kind: "comment", regex: "^//go:embed " },
  matches: ["//go:embed *.tmpl\nvar f FS"],
  ignores: ["// go:embed a\nvar f FS"],
});

const embeddedBy = (comment: string): string[] =>
  (comment.match(/[^\s"]+/g) ?? []).slice(1).map((path) => path.replace(/^all:/, ""));

export const imports: Imports = {
  referencesIn: (root) => [
    ...literals(nodesOfKind(root, STRINGS), imported.findAll(root)),
    ...embeds.findAll(root).flatMap((node) => embeddedBy(node.text()).map((path) => reference("string", node, path))),
  ],
  answersTo(path, home) {
    if (path.endsWith("_test.go")) return [];
    const folder = posix.dirname(path);
    return [folder, ...(home ? [posix.join(home.name, posix.relative(home.folder, folder))] : [])];
  },
  asksFor: ({ kind, text }) => (kind === "import" ? [text] : []),
  asksByPlace: (path) => [posix.dirname(path)],
  areStrings: true,
  manifest: { name: "go.mod", packageIn: (text) => /^module\s+"?([^\s"]+)/m.exec(text)?.[1] },
};
