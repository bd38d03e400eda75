import { within } from "../../syntax/query-rules.ts";
import type { Directive, Suppressions } from "../parts/suppressions.ts";
import { asides } from "./asides.ts";
import { grammar } from "./grammar.ts";

/** Rules' names, up to a reason or the end of the comment. */
const RULES = String.raw`(?![\w-])(?<codes>(?:(?!\s--|\*/)[\s\S])*)`;

const comment = (name: string, spelling: string): Directive => ({
  name,
  holders: asides.comments,
  spelling: new RegExp(String.raw`(?=[@a-z])(?<=^[/*\s]+|\n[/*\s]*)(?:${spelling})`, "g"),
});
const wide = (name: string, spelling: string): Directive => ({ ...comment(name, spelling), isWide: true });

/** The global objects gain members that no type knows of. */
const castsBeforeACall = grammar.query({
  rule: {
    kind: "parenthesized_expression",
    regex: String.raw`\sas\s+any\s*\)$`,
    not: { regex: String.raw`^\(\s*(window|global(This)?|self|document|navigator|process)\b` },
    inside: {
      kind: "member_expression",
      field: "object",
      inside: { kind: "call_expression", field: "function", not: { has: { regex: String.raw`^\?\.$` } } },
    },
  },
  matches: ["(a as any).b();"],
  ignores: ["(a as B).b();", "f((a as any).b);", "(a as any).b?.();", "(window as any).b();"],
});

export const suppressions: Suppressions = {
  directives: [
    comment("tsc", "@ts-(?:ignore|expect-error)"),
    wide("tsc", "@ts-nocheck"),
    { name: "cast", holders: castsBeforeACall, spelling: /\sas\s+any(?=\s*\)$)/g, hidesOnlyNames: true },
    comment("eslint", `(?:es|ox)lint-disable-(?:next-)?line${RULES}`),
    wide("eslint", `(?:es|ox)lint-disable${RULES}`),
    wide("eslint settings", String.raw`eslint\s+(?<codes>[\w@/"'-]+\s*:(?=[\s\S]*\b(?:off|0)\b)(?:(?!\*/)[\s\S])*)`),
    comment("biome", String.raw`biome-ignore\s+(?<codes>[^:*\n]*)`),
    wide("biome", String.raw`biome-ignore-(?:all|start)\s+(?<codes>[^:*\n]*)`),
  ],
  optionalImports: grammar.query({
    rule: {
      kind: "call_expression",
      has: { field: "function", regex: "^(import|require)$" },
      any: [
        within({
          kind: "statement_block",
          inside: { kind: "try_statement", field: "body", has: { kind: "catch_clause" } },
        }),
        { inside: { kind: "member_expression", has: { field: "property", regex: "^catch$" } } },
      ],
    },
    matches: ['try { a = await import("a"); } catch {}', 'import("a").catch(() => null)'],
    ignores: ['const a = require("a");', 'try { a(); } catch { require("a"); }', 'try { require("a"); } finally {}'],
  }),
  runOnLoad: grammar.query({
    rule: { kind: "import_statement" },
    matches: ['import a from "a";'],
    ignores: ['function f() { return import("a"); }'],
  }),
  // A bundler gives `undefined` for a missing export, and so does a call for a missing argument.
  survivesRuns: /^TS(2305|2554|2561|2614|2724|2367|2454|2801)\b|possibly '?(null|undefined)|\| (null|undefined)\b/,
  lenientReads: grammar.query({
    rule: {
      kind: "property_identifier",
      inside: {
        kind: "member_expression",
        not: {
          any: [
            { inside: { field: "function", kind: "call_expression", not: { regex: String.raw`\?\.\(` } } },
            { inside: { field: "left", kind: "assignment_expression" } },
            { inside: { field: "object", kind: "member_expression", not: { has: { kind: "optional_chain" } } } },
          ],
        },
      },
    },
    matches: ["const n = options.limit ?? 10;", "a.b?.();"],
    ignores: ["a.b();", "a.b = 1;", "a.b.c();"],
  }),
};
