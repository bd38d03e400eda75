import type { Asides } from "../parts/asides.ts";
import { grammar } from "./grammar.ts";

export const asides: Asides = {
  comments: grammar.query({
    rule: { any: [{ kind: "line_comment" }, { kind: "block_comment" }] },
    matches: ["/// a", "/* a */"],
    ignores: ["#[a]\nfn f() {}"],
  }),
};
