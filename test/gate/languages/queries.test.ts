import { describe, expect, test } from "vitest";
import { LANGUAGES } from "../../../gate/languages/index.ts";

describe.each(LANGUAGES)("$name", ({ grammar }) => {
  // One ending for each of its parsers, since a rule may name a node that only some of them have.
  const paths = [...new Map(grammar.endings.map((ending) => [grammar.parserFor(`a${ending}`), `a${ending}`])).values()];

  test("every query finds its examples and ignores its look-alikes", () => {
    for (const { matches, ignores, ...config } of grammar.queries) {
      const finds = (code) => paths.map((path) => grammar.parse(code, path).findAll(config).length > 0);
      for (const code of matches) expect.soft(finds(code), `not found: ${code}`).toContain(true);
      for (const code of ignores) expect.soft(finds(code), `wrongly found: ${code}`).not.toContain(true);
    }
  });
});
