import type { TestClaims } from "../parts/test-claims.ts";
import { grammar } from "./grammar.ts";

export const testClaims: TestClaims = {
  commands: ["npm test", "npm run test", "pnpm test", "pnpm run test", "yarn test", "bun test"],
  manyCases: grammar.query({
    rule: {
      any: [
        { kind: "for_statement" },
        { kind: "for_in_statement" },
        { kind: "property_identifier", regex: "^(each|for|forEach)$" },
      ],
    },
    matches: ["for (const n of rows) check(n);", 'test.each(rows)("a", check);'],
    ignores: ['test("for each", check);'],
  }),
};
