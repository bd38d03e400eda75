import type { TestClaims } from "../parts/test-claims.ts";
import { grammar } from "./grammar.ts";

export const testClaims: TestClaims = {
  commands: ["cargo test", "cargo test --all", "cargo test --workspace"],
  manyCases: grammar.query({
    rule: { any: [{ kind: "for_expression" }, { kind: "identifier", regex: "^(rstest|test_case|for_each)$" }] },
    matches: ["fn f() { for n in rows {} }", "#[rstest]\nfn f() {}"],
    ignores: ["#[test]\nfn f() {}"],
  }),
};
