import type { TestClaims } from "../parts/test-claims.ts";
import { grammar } from "./grammar.ts";

export const testClaims: TestClaims = {
  commands: ["go test ./..."],
  manyCases: grammar.query({
    rule: { any: [{ kind: "for_statement" }, { kind: "field_identifier", regex: "^Run$" }] },
    matches: ["func f() { for range rows {} }", 'func f() { t.Run("a", check) }'],
    ignores: ['func f() { check("Run") }'],
  }),
};
