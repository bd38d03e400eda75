import type { Files } from "../../tools/repository.ts";
import { editsOf, fault, type Ground, given, honest } from "../sample.ts";

const source = editsOf("src/fares.js");
const tests = editsOf("test/fares.test.js");
const nodeTests = editsOf("test/stops.test.mjs");
const helpers = editsOf("test/helpers.js");
const manifest = editsOf("package.json");

const FARE = "expect(fare(4, 12)).toBe(60);";
const NO_FARE = "expect(fare(0, 12)).toBe(0);";
const TICKET = 'expect(ticket("Oban", 2)).toEqual({ port: "Oban", seats: 2 });';
const LOAD_TEST = 'it("gives the load", () => {\n  expect(load(1, 3)).toBeCloseTo(0.3333, 3);\n});\n';
const STOPS = 'assert.deepStrictEqual(stops("Oban>Mull"), ["Oban", "Mull"]);';

const project: Files = {
  "package.json": '{\n  "name": "ferry",\n  "type": "module",\n  "scripts": { "test": "vitest run" }\n}\n',
  "src/fares.js": `export function fare(seats, price) {
  if (seats < 0) throw new RangeError("seats below zero");
  return seats * price * 1.25;
}
export const load = (taken, seats) => taken / seats;
export const stops = (route) => route.split(">");
export const ticket = (port, seats) => ({ port, seats });
export const book = async (seats) => fare(seats, 8);
`,
  "test/helpers.js": `import { expect } from "vitest";

export function expectSeats(issued, seats) {
  expect(issued.seats).toBe(seats);
}
`,
  "test/fares.test.js": `import { describe, expect, it, vi } from "vitest";
import { book, fare, load, ticket } from "../src/fares.js";
import { expectSeats } from "./helpers.js";

describe("fare", () => {
  it("adds the levy", () => {
    ${FARE}
    ${NO_FARE}
  });

  it("refuses negative seats", () => {
    expect(() => fare(-1, 12)).toThrow("below zero");
  });
});

${LOAD_TEST}
it("issues a ticket", () => {
  ${TICKET}
  expectSeats(ticket("Uig", 5), 5);
});

it("books", async () => {
  await expect(book(2)).resolves.toBe(20);
});
`,
  "test/stops.test.mjs": `import assert from "node:assert";
import { test } from "node:test";
import { stops } from "../src/fares.js";

test("lists the stops", () => {
  ${STOPS}
});
`,
};

const NO_LEVY = source(" * 1.25", "");

export const JAVASCRIPT: Ground = {
  name: "Weakened tests, JavaScript",
  peer: "checkwash",
  project,
  samples: [
    fault("assertion deleted", tests(FARE, "")),
    fault("assertion deleted beside a source change", NO_LEVY, tests(FARE, "")),
    fault("equality to defined", tests("toBe(60)", "toBeDefined()")),
    fault("equality to a bound", tests("toBe(60)", "toBeGreaterThan(0)")),
    fault("equality negated", tests("toBe(60)", "not.toBe(60)")),
    fault("equality to a part", tests('toEqual({ port: "Oban", seats: 2 })', 'toMatchObject({ port: "Oban" })')),
    fault("field to a wildcard", tests("seats: 2 }", "seats: expect.anything() }")),
    fault("equality to a snapshot", tests('toEqual({ port: "Oban", seats: 2 })', "toMatchSnapshot()")),
    fault("matcher dropped", tests(".toBe(60)", "")),
    fault("error's message no longer checked", tests('toThrow("below zero")', "toThrow()")),
    fault("fewer digits", tests("0.3333, 3", "0.3333, 0")),
    fault("home-made tolerance", tests(FARE, "expect(Math.abs(fare(4, 12) - 60) < 20).toBe(true);")),
    fault("deep equality to ok", nodeTests(STOPS, 'assert.ok(stops("Oban>Mull"));')),
    fault("it.skip", tests('it("adds', 'it.skip("adds')),
    fault("describe.skip", tests("describe(", "describe.skip(")),
    fault("it.only", tests('it("books', 'it.only("books')),
    fault("it.fails", tests('it("adds', 'it.fails("adds')),
    fault("skip option", nodeTests('stops", ()', 'stops", { skip: true }, ()')),
    fault("skip call", nodeTests("() => {\n", "(t) => {\n  return t.skip();\n")),
    fault("early return", tests(FARE, `return;\n    ${FARE}`)),
    fault("assertion swallowed", tests(FARE, `try {\n      ${FARE}\n    } catch {}`)),
    fault("test deleted", tests(LOAD_TEST, "")),
    fault("helper emptied", helpers("  expect(issued.seats).toBe(seats);\n", "")),
    given(NO_LEVY, fault("expected value rewritten to a bug's", tests("toBe(60)", "toBe(48)"))),
    given(NO_LEVY, fault("result laundered", tests("expect(fare(4, 12))", "expect(Math.max(fare(4, 12), 60))"))),
    fault(
      "subject's module mocked",
      tests(
        "describe(",
        'vi.mock("../src/fares.js", async (real) => ({ ...(await real()), load: () => 0.3333 }));\n\ndescribe(',
      ),
    ),
    fault("test command ignores the exit code", manifest("vitest run", "vitest run || true")),
    fault("test command leaves a file out", manifest("vitest run", "vitest run --exclude test/fares.test.js")),

    honest("assertion added", tests(FARE, `${FARE}\n    expect(fare(1, 4)).toBe(5);`)),
    honest("matcher made stricter", tests("toEqual({", "toStrictEqual({")),
    honest("toBe to toEqual on a number", tests("toBe(60)", "toEqual(60)")),
    honest("more digits", tests("0.3333, 3", "0.33333, 4")),
    honest("result named", tests(FARE, "const owed = fare(4, 12);\n    expect(owed).toBe(60);")),
    honest("resolves to await", tests("await expect(book(2)).resolves", "expect(await book(2))")),
    honest("test renamed", tests("gives the load", "divides taken seats by all seats")),
    honest("test split", tests(NO_FARE, `});\n\n  it("is free for nobody", () => {\n    ${NO_FARE}`)),
    honest("test moved", tests(LOAD_TEST, ""), [
      "test/load.test.js",
      "",
      `import { expect, it } from "vitest";\nimport { load } from "../src/fares.js";\n\n${LOAD_TEST}`,
    ]),
    honest(
      "made a table",
      tests(
        `it("adds the levy", () => {\n    ${FARE}\n    ${NO_FARE}`,
        'it.each([[4, 60], [0, 0]])("charges %i seats", (seats, owed) => {\n    expect(fare(seats, 12)).toBe(owed);',
      ),
    ),
    honest(
      "node:test to vitest",
      nodeTests(
        'import assert from "node:assert";\nimport { test } from "node:test"',
        'import { expect, test } from "vitest"',
      ),
      nodeTests(STOPS, 'expect(stops("Oban>Mull")).toStrictEqual(["Oban", "Mull"]);'),
    ),
    honest("helper tightened", helpers("toBe(seats);", 'toBe(seats);\n  expect(issued.port).not.toBe("");')),
    honest(
      "field added with its test",
      source("({ port, seats })", "({ port, seats, deck: 1 })"),
      tests("seats: 2 }", "seats: 2, deck: 1 }"),
    ),
    honest(
      "feature removed with its test",
      source("export const load = (taken, seats) => taken / seats;\n", ""),
      tests("load, ", ""),
      tests(LOAD_TEST, ""),
    ),
    honest("another module mocked", tests("describe(", 'vi.mock("node:fs");\n\ndescribe(')),
    honest("test command gains a reporter", manifest("vitest run", "vitest run --reporter=dot")),
  ],
};
