import type { Suppressions } from "../parts/suppressions.ts";
import { asides } from "./asides.ts";
import { grammar } from "./grammar.ts";

const annotations = grammar.query({
  rule: { kind: "annotation", has: { field: "name", regex: String.raw`\bSuppress(FB)?Warnings$` } },
  matches: ['@SuppressWarnings("unchecked") class A {}', '@java.lang.SuppressWarnings({"a", "b"}) class A {}'],
  ignores: ['@Named("SuppressWarnings") class A {}'],
});

export const suppressions: Suppressions = {
  directives: [
    { name: "annotation", holders: annotations, spelling: /^@[^(]+\((?<codes>[\s\S]*)\)$/g },
    { name: "pmd", holders: asides.comments, spelling: /\bNOPMD\b/g },
    { name: "checkstyle", holders: asides.comments, spelling: /\bCHECKSTYLE[:.]\s*OFF\b/g, isWide: true },
  ],
};
