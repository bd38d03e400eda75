import { posix } from "node:path";
import { nodesOfKind } from "../../syntax/nodes.ts";
import type { Imports } from "../parts/imports.ts";
import { quoted, reference } from "../references.ts";
import { grammar } from "./grammar.ts";

/** A member's class is loaded with it, so each beginning of the name counts. */
const imported = grammar.query({
  rule: { kind: "scoped_identifier", inside: { kind: "import_declaration", stopBy: "end" } },
  matches: ["import a.B;", "import static a.B.c;"],
  ignores: ["package a.b;"],
});

/** A class of the same package needs no import. */
const classes = grammar.query({
  rule: { any: [{ kind: "type_identifier" }, { kind: "identifier", regex: "^\\p{Lu}" }] },
  matches: ["class a { int b = Lock.open(); }", "class a { lock b; }"],
  ignores: ["class a { int b = lock.open(); }"],
});

export const imports: Imports = {
  referencesIn: (root) => [
    ...imported.findAll(root).map((node) => reference("import", node, node.text().replaceAll(".", "/"))),
    ...nodesOfKind(root, ["string_literal"]).map((node) => quoted("string", node)),
  ],
  answersTo: (path) => [posix.parse(path).name],
  asksByName: (root) => classes.findAll(root).map((node) => node.text()),
};
