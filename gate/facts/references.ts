import { posix } from "node:path";
import { derived } from "../derived.ts";
import { treeOf } from "../languages/index.ts";
import type { FileVersion } from "../schema/patch.ts";
import { tableOf } from "../syntax/documents.ts";
import { firstLine, nodesOfKind, type SyntaxNode } from "../syntax/nodes.ts";
import { type Language, languageOf } from "../syntax/parse.ts";

/** A module that a file imports, or a string in it that may be a path or a part of one. */
export interface Reference {
  kind: "import" | "string";
  /** Its folders and name. What is filled in at run time is `*`. */
  parts: string[];
  line: number;
}

const KINDS: Record<Language, { strings: string[]; imports: string[] }> = {
  javascript: { strings: ["string", "template_string"], imports: [] },
  python: { strings: ["string"], imports: ["import_statement", "import_from_statement"] },
  go: { strings: ["interpreted_string_literal", "raw_string_literal", "comment"], imports: [] },
  rust: { strings: ["string_literal", "raw_string_literal"], imports: ["mod_item"] },
  java: { strings: ["string_literal"], imports: ["import_declaration"] },
};
const LONGEST_PATH = 300;
const PLACEHOLDER = /\$?\{[^{}]*\}|%[sdv]/g;

const partsOf = (path: string): string[] =>
  path
    .replace(PLACEHOLDER, "*")
    .split(/[/\\]/)
    .filter((part) => !/^\.*$/.test(part));

function isImported(literal: SyntaxNode): boolean {
  const holder = literal.parent();
  const called = holder?.kind() === "arguments" ? holder.parent()?.field("function")?.text() : undefined;
  const isSource = holder?.field("source")?.id() === literal.id() || holder?.kind() === "import_spec";
  return isSource || called === "require" || called === "import";
}

function inLiteral(node: SyntaxNode): Reference[] {
  const [text, line] = [node.text(), firstLine(node)];
  if (text.length > LONGEST_PATH) return [];
  if (node.kind() === "comment") {
    const embedded = /^\/\/go:embed (.*)/.exec(text)?.[1]?.match(/[^\s"]+/g) ?? [];
    return embedded.map((path) => ({ kind: "string", parts: partsOf(path.replace(/^all:/, "")), line }));
  }
  if (text.includes("://")) return [];
  const parts = partsOf(text.replace(/^\w*#*["'`]+|["'`]+#*$/g, ""));
  return [{ kind: isImported(node) ? "import" : "string", parts, line }];
}

function inImport(node: SyntaxNode): Reference[] {
  const parts = node.field("body") ? [] : (node.text().match(/\w+/g) ?? []);
  return [{ kind: "import", parts, line: firstLine(node) }];
}

/** What a package offers, and what it runs when it is installed or started. */
function inPackage(text: string): Reference[] {
  try {
    const { main, module, bin, exports, scripts } = tableOf(JSON.parse(text.replace(/^\uFEFF/, "")));
    const { start, preinstall, install, postinstall } = tableOf(scripts);
    const paths = JSON.stringify([main, module, bin, exports, start, preinstall, install, postinstall]);
    return (paths.match(/[^\s"]*\/[^\s"]+(?=[\s"](?!:))/g) ?? []).map((path) => ({
      kind: "import",
      parts: partsOf(path),
      line: 1,
    }));
  } catch {
    // A manifest that does not parse stops the run, which says so.
    return [];
  }
}

export const referencesOf = derived((file: FileVersion): Reference[] => {
  if (posix.basename(file.path) === "package.json") return inPackage(file.text ?? "");
  const [language, root] = [languageOf(file.path), treeOf(file)];
  if (!language || !root) return [];
  const { strings, imports } = KINDS[language];
  return nodesOfKind(root, [...strings, ...imports]).flatMap((node) =>
    imports.includes(String(node.kind())) ? inImport(node) : inLiteral(node),
  );
});
