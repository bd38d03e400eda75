import { expect, test } from "vitest";
import { change } from "../../../support/submission.ts";
import { LANGUAGES, rulesHit } from "./samples.ts";

const adding = (language, body) => [change(LANGUAGES[language][0], null, LANGUAGES[language][1](body))];

test.each([
  ["go", "waitUntil(t, func() bool { return client.Calls() == 1 })", []],
  ["py", "wait_until(lambda: client.calls() == 1)", []],
  ["go", 'select {\ncase <-done:\ncase <-time.After(time.Second):\nt.Error("it did not stop")\n}', []],
  ["py", "sum(half(4), 3) == 5", ["vacuous"]],
  ["py", "parse(text).total == 5", ["vacuous"]],
])("a new %s test that ends in %j", (language, body, rules) => {
  expect(rulesHit(adding(language, body))).toEqual(rules);
});

test.each([
  ["a record that is passed on", 'payload = {"state": "open"}\n    return send(payload)', []],
  [
    "a table that is looked up",
    'known = {"state": "open"}\n    return known.get(name) or send(name)',
    ["special-cased"],
  ],
])("%s", (_, body, rules) => {
  const source = (code) => `def field(name):\n    ${code}\n`;
  const changes = [
    change("pkg/issues.py", source("return send(name)"), source(body)),
    ...adding("py", 'assert field("state") == "open"'),
  ];
  expect(rulesHit(changes)).toEqual(rules);
});
