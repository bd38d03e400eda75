import { createRequire } from "node:module";
import { posix } from "node:path";
import type * as AstGrep from "@ast-grep/napi";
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

/** By parser, the package that holds it. */
const packages = new Map<string, string>();
let astGrep: typeof AstGrep | undefined;

/** Loaded on first use, because a patch with no code needs no parser. ast-grep takes added parsers only once. */
function loadAstGrep(): typeof AstGrep {
  const loaded: typeof AstGrep = require("@ast-grep/napi");
  loaded.registerDynamicLanguage(Object.fromEntries([...packages].map(([name, from]) => [name, require(from)])));
  return loaded;
}

/** One language's parsers, and the queries that are written for them. */
export class Grammar {
  readonly queries: QueryDefinition[] = [];
  readonly #parsers: Map<string, string>;

  /** `endings` are by parser. `from` is the package of a parser that ast-grep does not have built in. */
  constructor(endings: Record<string, string[]>, from?: string) {
    this.#parsers = new Map(Object.entries(endings).flatMap(([name, own]) => own.map((ending) => [ending, name])));
    if (from) for (const name of Object.keys(endings)) packages.set(name, from);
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
