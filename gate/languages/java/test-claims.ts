import type { TestClaims } from "../parts/test-claims.ts";
import { grammar } from "./grammar.ts";

export const testClaims: TestClaims = {
  commands: ["mvn test", "./gradlew test"],
  manyCases: grammar.query({
    rule: {
      any: [
        { kind: "for_statement" },
        { kind: "enhanced_for_statement" },
        { kind: "identifier", regex: "^(ParameterizedTest|forEach)$" },
      ],
    },
    matches: ["class A { void f() { for (int n : rows) {} } }", "class A { @ParameterizedTest void f() {} }"],
    ignores: ["class A { @Test void f() {} }"],
  }),
};
