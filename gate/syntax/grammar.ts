import { createRequire } from "node:module";
import { posix } from "node:path";
import type * as AstGrep from "@ast-grep/napi";
import manifest from "../../package.json" with { type: "json" };
import type { SyntaxNode } from "./nodes.ts";

const require = createRequire(import.meta.url);

/** An ast-grep rule with its examples. A test holds every query to them. */
export interface QueryDefinition extends Pick<AstGrep.NapiConfig, "rule" | "constraints" | "utils"> {
  /** Code in which it must find something. */
  matches: [string, ...string[]];
  /** Look-alikes in which it must find nothing. */
  ignores: [string, ...string[]];
}

export interface Query {
  findAll(scope: SyntaxNode): SyntaxNode[];
  /** Whether this very node is one. */
  fits(node: SyntaxNode): boolean;
}

const PARSER_PACKAGE = "@ast-grep/lang-";
let astGrep: typeof AstGrep | undefined;

/**
 * Loaded on first use, because a patch with no code needs no parser. ast-grep takes added parsers only once, so it is
 * given all that are installed, whichever grammars have been imported so far.
 */
function loadAstGrep(): typeof AstGrep {
  const loaded: typeof AstGrep = require("@ast-grep/napi");
  const added = Object.keys(manifest.dependencies).filter((name) => name.startsWith(PARSER_PACKAGE));
  loaded.registerDynamicLanguage(
    Object.fromEntries(added.map((name) => [name.slice(PARSER_PACKAGE.length), require(name)])),
  );
  return loaded;
}

/** One language's parsers, and the queries that are written for them. */
export class Grammar {
  readonly queries: QueryDefinition[] = [];
  readonly #parsers: Map<string, string>;

  /** `endings` are by parser. A parser is built into ast-grep, or is the dependency `@ast-grep/lang-NAME`. */
  constructor(endings: Record<string, string[]>) {
    this.#parsers = new Map(Object.entries(endings).flatMap(([name, own]) => own.map((ending) => [ending, name])));
  }

  get endings(): string[] {
    return [...this.#parsers.keys()];
  }

  parserFor(path: string): string | undefined {
    return this.#parsers.get(posix.extname(path).toLowerCase());
  }

  /** With no path, or one of another ending, the first parser reads it. */
  parse(text: string, path = ""): SyntaxNode {
    astGrep ??= loadAstGrep();
    return astGrep.parse(this.parserFor(path) ?? this.#parsers.values().next().value ?? "", text).root();
  }

  /** ast-grep compiles a rule for each search, so ask a whole file once, and not each of its nodes. */
  query(definition: QueryDefinition): Query {
    this.queries.push(definition);
    const { matches, ignores, ...config } = definition;
    return { findAll: (scope) => scope.findAll(config), fits: (node) => node.matches(config) };
  }
}
