import { anyKind } from "../../syntax/nodes.ts";
import { within } from "../../syntax/query-rules.ts";
import { type Bodies, SAYS_UNWRITTEN } from "../parts/bodies.ts";
import { FUNCTION_KINDS, grammar } from "./grammar.ts";

const functions = FUNCTION_KINDS.split(" ");

export const bodies: Bodies = {
  functions,
  blocks: ["statement_block"],
  variables: ["identifier", "shorthand_property_identifier", "this", "super"],
  blanks: /^(undefined|NaN|Promise|Map|Set)$/,
  idle: /^void \w+;?$/,
  unwritten: grammar.query({
    rule: { kind: "throw_statement", regex: SAYS_UNWRITTEN },
    matches: ['throw new Error("Not implemented");', "throw new NotImplementedError();"],
    ignores: ['throw new Error("no such user");'],
  }),
  methods: grammar.query({
    rule: {
      ...anyKind(...functions),
      inside: { any: [anyKind("class_body", "object", "pair"), { inside: { kind: "class_body" } }] },
    },
    matches: ["class A { b() {} }", "class A { b = () => {}; }", "a({ b: () => {} });"],
    ignores: ["function a() {}", "const a = () => {};"],
  }),
  hidden: grammar.query({
    rule: {
      ...anyKind(...functions),
      not: within({ regex: String.raw`^(export|exports|module\.exports)\b`, inside: { kind: "program" } }),
    },
    matches: ["function a() {}"],
    ignores: ["export const a = () => {};", "exports.a = () => {};"],
  }),
};
