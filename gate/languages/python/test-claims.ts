import type { TestClaims } from "../parts/test-claims.ts";
import { grammar } from "./grammar.ts";

export const testClaims: TestClaims = {
  commands: ["pytest", "pytest -q", "pytest -v", "python -m pytest", "python3 -m pytest", "uv run pytest"],
  manyCases: grammar.query({
    rule: {
      any: [
        { kind: "for_statement" },
        { kind: "for_in_clause" },
        { kind: "identifier", regex: "^(parametrize|subTest)$" },
      ],
    },
    matches: ["for n in rows:\n    check(n)", '@pytest.mark.parametrize("n", rows)\ndef test_a(n): pass'],
    ignores: ['check("for each")'],
  }),
};
