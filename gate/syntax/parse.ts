import { createRequire } from "node:module";
import { posix } from "node:path";
import type * as AstGrep from "@ast-grep/napi";
import { derived } from "../derived.ts";
import type { FileVersion } from "../schema/patch.ts";

export type SyntaxNode = AstGrep.SgNode;
/** TypeScript and JSX count as `javascript`: rules treat them alike. */
export type Language = "javascript" | "python" | "go" | "rust" | "java";

const GRAMMARS: Record<string, [Language, string]> = {
  ".js": ["javascript", "JavaScript"],
  ".mjs": ["javascript", "JavaScript"],
  ".cjs": ["javascript", "JavaScript"],
  ".jsx": ["javascript", "JavaScript"],
  ".ts": ["javascript", "TypeScript"],
  ".mts": ["javascript", "TypeScript"],
  ".cts": ["javascript", "TypeScript"],
  ".tsx": ["javascript", "Tsx"],
  ".py": ["python", "python"],
  ".go": ["go", "go"],
  ".rs": ["rust", "rust"],
  ".java": ["java", "java"],
};

let parser: typeof AstGrep | undefined;

/** Loaded on first use, because a patch with no code needs no parser. */
function loadParser(): typeof AstGrep {
  const require = createRequire(import.meta.url);
  const loaded: typeof AstGrep = require("@ast-grep/napi");
  const added = ["python", "go", "rust", "java"];
  loaded.registerDynamicLanguage(Object.fromEntries(added.map((name) => [name, require(`@ast-grep/lang-${name}`)])));
  return loaded;
}

export const languageOf = (path: string): Language | undefined => GRAMMARS[posix.extname(path).toLowerCase()]?.[0];

/** The file's syntax tree, or null for another language. Some valid code has error nodes, which mean nothing. */
export const treeOf = derived((file: FileVersion): SyntaxNode | null => {
  const grammar = GRAMMARS[posix.extname(file.path).toLowerCase()]?.[1];
  if (!grammar || file.text === null || file.kind === "symlink") return null;
  parser ??= loadParser();
  return parser.parse(grammar, file.text).root();
});

export const firstLine = (node: SyntaxNode): number => node.range().start.line + 1;
export const lastLine = (node: SyntaxNode): number => node.range().end.line + 1;

/** Every node of the given kinds below `node`, in one native walk. Each kind must exist in that grammar. */
export const nodesOfKind = (node: SyntaxNode, kinds: readonly string[]): SyntaxNode[] =>
  node.findAll({ rule: { any: kinds.map((kind) => ({ kind })) } });
