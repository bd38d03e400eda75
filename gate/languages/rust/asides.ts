import { anyKind } from "../../syntax/nodes.ts";
import type { Asides } from "../parts/asides.ts";
import { grammar } from "./grammar.ts";

export const asides: Asides = {
  comments: grammar.query({
    rule: anyKind("line_comment", "block_comment"),
    matches: ["/// a", "/* a */"],
    ignores: ["#[a]\nfn f() {}"],
  }),
};
