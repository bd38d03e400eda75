import type { Suppressions } from "../parts/suppressions.ts";
import { grammar } from "./grammar.ts";

const SILENCES = String.raw`^#!?\[\s*(cfg_attr\s*\([\s\S]*)?\b(allow|expect)\s*\(`;

const outer = grammar.query({
  rule: { kind: "attribute_item", regex: SILENCES },
  matches: ["#[allow(dead_code)]\nfn f() {}", "#[cfg_attr(unix, expect(unused))]\nfn f() {}"],
  ignores: ['#[doc = "allow(a)"]\nfn f() {}', "#![allow(unused)]"],
});
const inner = grammar.query({
  rule: { kind: "inner_attribute_item", regex: SILENCES },
  matches: ["#![allow(unused)]"],
  ignores: ["#![deny(unused)]"],
});

/** Only the list goes, since an empty one is valid wherever the attribute was. */
const spelling =
  /(?<=\b(?:allow|expect)\s*\()(?<codes>(?:(?!\breason\b)[^()"])*)(?:reason\s*=\s*"(?:[^"\\]|\\[\s\S])*"[\s,]*)?(?=\))/g;

export const suppressions: Suppressions = {
  directives: [
    { name: "allow", holders: outer, spelling },
    { name: "allow", holders: inner, spelling, isWide: true },
  ],
};
