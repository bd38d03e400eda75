import { anyKind } from "../../syntax/nodes.ts";
import { field, shaped, within } from "../../syntax/query-rules.ts";
import { type Bodies, SAYS_UNWRITTEN } from "../parts/bodies.ts";
import { FUNCTION_KINDS, grammar } from "./grammar.ts";

export const bodies: Bodies = {
  functions: FUNCTION_KINDS.split(" "),
  blocks: ["block"],
  variables: ["identifier", "self"],
  blanks: /^(Ok|Some|None|Self|Default|default|new|from|vec|Vec|String|(Hash|BTree)(Map|Set))$/,
  idle: /^let _ = [\w&(), ]+;$/,
  unwritten: grammar.query({
    rule: {
      any: [
        shaped("macro_invocation", { macro: /^(todo|unimplemented|panic|bail)$/ }),
        shaped("call_expression", { function: /^Err$/ }),
      ],
      regex: SAYS_UNWRITTEN,
    },
    matches: ["fn f() { todo!() }", 'fn f() { Err("not implemented".into()) }', 'fn f() { panic!("not implemented") }'],
    ignores: ['fn f() { panic!("empty") }', 'fn f() { panic!("no todo with that id") }'],
  }),
  abstract: grammar.query({
    rule: {
      kind: "function_item",
      any: [
        within({ kind: "trait_item" }),
        {
          follows: {
            kind: "attribute_item",
            regex: String.raw`^#\[cfg\(`,
            stopBy: { not: anyKind("attribute_item", "line_comment") },
          },
        },
      ],
    },
    matches: ["trait A { fn f() {} }", "#[cfg(windows)]\n#[inline]\nfn f() {}"],
    ignores: ["#[cfg(windows)]\nuse a;\nfn f() {}"],
  }),
  methods: grammar.query({
    rule: { kind: "function_item", ...within({ kind: "impl_item" }) },
    matches: ["impl A { fn f() {} }"],
    ignores: ["fn f() {}"],
  }),
  hidden: grammar.query({
    rule: {
      kind: "function_item",
      not: { any: [{ has: { kind: "visibility_modifier" } }, within({ kind: "impl_item", ...field("trait", /./) })] },
    },
    matches: ["fn f() {}"],
    ignores: ["pub fn f() {}", "impl A for B { fn f() {} }"],
  }),
};
