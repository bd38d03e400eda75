import type { Asides } from "../parts/asides.ts";
import { grammar } from "./grammar.ts";

export const asides: Asides = {
  comments: grammar.query({ rule: { kind: "comment" }, matches: ["// a"], ignores: ['var a = "// a"'] }),
  boilerplate: grammar.query({
    rule: { kind: "argument_list", follows: { kind: "selector_expression", regex: "^t\\.(Error|Fatal|Log)f?$" } },
    matches: ['func f() { t.Errorf("want 2") }'],
    ignores: ["func f() { assert.Error(t, err) }"],
  }),
};
