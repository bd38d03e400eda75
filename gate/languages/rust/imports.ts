import { posix } from "node:path";
import { at, readDocument } from "../../syntax/documents.ts";
import { nodesOfKind } from "../../syntax/nodes.ts";
import type { Imports } from "../parts/imports.ts";
import { quoted, reference } from "../references.ts";
import { grammar } from "./grammar.ts";

const modules = grammar.query({
  rule: { kind: "identifier", inside: { kind: "mod_item", field: "name", not: { has: { kind: "declaration_list" } } } },
  matches: ["mod a;", "pub(crate) mod a;"],
  ignores: ["mod a { fn b() {} }"],
});

/** A crate is compiled as one, and its tests see all of it. */
export const imports: Imports = {
  referencesIn: (root) => [
    ...modules.findAll(root).map((node) => reference("import", node, `./${node.text()}`)),
    ...nodesOfKind(root, ["string_literal", "raw_string_literal"]).map((node) => quoted("string", node)),
  ],
  answersTo(path, { folder, name } = { folder: ".", name: "" }) {
    const isTarget = ["tests", "examples", "benches"].includes(posix.relative(folder, posix.dirname(path)));
    return isTarget ? [] : [`crate ${name.replaceAll("-", "_")}`, `crate at ${folder}`];
  },
  asksByName: (root) => nodesOfKind(root, ["identifier"]).map((node) => `crate ${node.text()}`),
  asksByPlace: (_, home) => [`crate at ${home?.folder ?? "."}`],
  // A module is declared by its parent, whose file is named after the folder or lies in it as a root.
  canImport(from, path) {
    const folder = posix.dirname(path.replace(/\/mod\.rs$/, ""));
    const isRoot = /(^|\/)((mod|lib|main|build)|(tests|bin|examples|benches)\/[^/]+)\.rs$/.test(from);
    return from === `${folder}.rs` || (isRoot && posix.dirname(from) === folder);
  },
  manifest: { name: "Cargo.toml", packageIn: (text) => at(readDocument("toml", text), "package", "name") },
};
