import { posix } from "node:path";
import { at, readDocument } from "../../syntax/documents.ts";
import { anyKind, nodesOfKind } from "../../syntax/nodes.ts";
import type { Imports } from "../parts/imports.ts";
import { quoted, reference } from "../references.ts";
import { grammar } from "./grammar.ts";

const modules = grammar.query({
  rule: { kind: "identifier", inside: { kind: "mod_item", field: "name", not: { has: { kind: "declaration_list" } } } },
  matches: ["mod a;", "pub(crate) mod a;"],
  ignores: ["mod a { fn b() {} }"],
});

/** The first name of a path, which may be a crate's. */
const crates = grammar.query({
  rule: {
    kind: "identifier",
    any: [
      { precedes: { regex: "^::$" } },
      { inside: anyKind("use_declaration", "use_as_clause", "extern_crate_declaration") },
    ],
  },
  matches: ["use shop::a;", "use shop as s;", "extern crate shop;", "fn f() { assert!(shop::open()); }"],
  ignores: ["fn f() { shop(); }"],
});

/** A crate is compiled as one, and its tests see all of it. */
export const imports: Imports = {
  referencesIn: (root) => [
    ...modules.findAll(root).map((node) => reference("import", node, `./${node.text()}`)),
    ...crates.findAll(root).map((node) => reference("name", node)),
    ...nodesOfKind(root, ["string_literal", "raw_string_literal"]).map((node) => quoted("string", node)),
  ],
  answersTo(path, { folder, name } = { folder: ".", name: "" }) {
    const isTarget = ["tests", "examples", "benches"].includes(posix.relative(folder, posix.dirname(path)));
    return isTarget ? [] : [`crate ${name.replaceAll("-", "_")}`, `crate at ${folder}`];
  },
  asksFor: ({ kind, text }) => (kind === "name" ? [`crate ${text}`] : []),
  asksByPlace: (_, home) => [`crate at ${home?.folder ?? "."}`],
  manifest: { name: "Cargo.toml", packageIn: (text) => at(readDocument("toml", text), "package", "name") },
};
