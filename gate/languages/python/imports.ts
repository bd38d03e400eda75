import { posix } from "node:path";
import { anyKind, nodesOfKind, type SyntaxNode } from "../../syntax/nodes.ts";
import type { Imports } from "../parts/imports.ts";
import { beginningsOf, endingsOf, quoted, reference } from "../references.ts";
import { grammar } from "./grammar.ts";

export const importStatements = grammar.query({
  rule: anyKind("import_statement", "import_from_statement"),
  matches: ["import a.b as c", "from . import a", "def f():\n  from a import *"],
  ignores: ['"import a"', "# import a"],
});

/** `..a.b` is `../a/b`. */
function slashed(module: string): string {
  const names = module.replace(/^\.+/, "");
  const dots = module.length - names.length;
  const start = dots === 1 ? ["."] : Array.from({ length: Math.max(0, dots - 1) }, () => "..");
  return [...start, ...names.split(".").filter(Boolean)].join("/");
}

/** What is imported from a module may be a module, and each package on the way is loaded too. */
function modulesIn(statement: SyntaxNode): string[] {
  const names = statement.fieldChildren("name").map((name) => slashed((name.field("name") ?? name).text()));
  const from = statement.field("module_name")?.text();
  const modules = from ? [slashed(from), ...names.map((name) => `${slashed(from)}/${name}`)] : names;
  return [...new Set(modules.flatMap(beginningsOf))];
}

export const imports: Imports = {
  referencesIn: (root) => [
    ...importStatements.findAll(root).flatMap((node) => modulesIn(node).map((text) => reference("import", node, text))),
    ...nodesOfKind(root, ["string"]).map((node) => quoted("string", node)),
  ],
  answersTo(path) {
    const modules = endingsOf(path.replace(/(\/__init__)?\.py$/, "")).map((ending) => `module ${ending}`);
    return posix.basename(path) === "conftest.py" ? [...modules, `conftest ${posix.dirname(path)}`] : modules;
  },
  asksFor({ kind, text }, from) {
    // `mock.patch` and `importlib` take a module's name in a string.
    if (kind === "string" && !/^\w+(\.\w+)+$/.test(text)) return [];
    const module = kind === "string" ? slashed(text) : text;
    const path = module.startsWith(".") ? posix.join(posix.dirname(from), module) : module;
    return beginningsOf(path).map((each) => `module ${each}`);
  },
  asksByPlace: (path) => [".", ...beginningsOf(posix.dirname(path))].map((folder) => `conftest ${folder}`),
};
