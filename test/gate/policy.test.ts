import { expect, test } from "vitest";
import { parsePolicy } from "../../gate/parse-policy.ts";

test.each([null, "", "# nothing yet\n", "---\n"])("%j gives the defaults", (text) => {
  expect(parsePolicy(text)).toMatchObject({
    pull_requests: "agents",
    outsider_issues: "approve",
    budget: { minutes: 20 },
  });
});

test("a file as Windows saves it reads the same", () => {
  const text = "rules:\n  tests/skipped: off\n\npaths:\n  - match: docs/**\n    tests: none\n";
  expect(parsePolicy(`\ufeff${text.replaceAll("\n", "\r\n")}`)).toEqual(parsePolicy(text));
  expect(parsePolicy(text).rules).toEqual({ "tests/skipped": "off" });
});

test.each([
  ["paused: true\npull_request: all\n", /line 2: .*"pull_request".*settings are: mode, rules, .*pull_requests/],
  ["tests:\n  comand: make\n", /line 2: .*"comand".*are: directory, setup, command/],
  ["budget:\n  step: 5\n", /line 2: .*"step".*are: minutes, lines, steps/],
  ["paths:\n  - match: a\n    rule: {}\n", /line 3: .*"rule".*are: match, rules, tests, checks, lines, require$/],
  ["pull-requests: all\n", /line 1: .*"pull-requests"/],
  ["paused: yes\n", /line 1: paused is "yes".*boolean/],
  ['agents: ["@helper[bot]"]', /line 1: .*no @/],
  ["tests:\n  timeout: soon\n", /line 2: tests.timeout/],
  ["\npull_requests: everyone\n", /line 2: .*"agents"/],
  ["rules:\n  tests/skiped: note\n", /line 2: .*"tests\/skiped".*assay explain/],
  ["paths:\n  - match: a\n    rules:\n      tests/unchecked: off\n", /line 4: .*constitution/],
  ["paused: true\npaused: false\n", /line 2: .*unique/],
  ["rules: [\n", /assay.yml, line 2/],
  ["paused: true\nPaused: false\n", /line 2: .*unique/],
  ["rules:\n\ttests/only: note\n", /line 2: Tabs/],
  ["rules:\n\u00a0\u00a0tests/only: note\n", /line 2: there is no setting/],
  ["paused: true\n---\npaused: false\n", /line 2: a second document/],
  ["paths:\n  - match: **/*.md\n", /line 2: .*quotes .* \*/],
  ["paths:\n  - match: [a, !b ]\n", /line 2: .*quotes .* !/],
  ['paths:\n  - match: [a, "!b"]\n', /line 2: .*a later entry/],
  ["paths:\n  - match: “docs/**”\n", /line 2: .*straight quotes/],
  ["paths:\n  - match: docs/**, site/**\n", /line 2: .*as a list/],
  ["agents: one, two\n", /line 1: agents .*array/],
  ["budget:\n  minutes: 1,500\n", /line 2: budget.minutes/],
  ["```yaml\npaused: true\n```\n", /line 1: .*"```yaml"/],
  ["paused:\u00a0true\nagents: []\n", /line 1: .*<no-break space>/],
  ["paused:\n", /line 1: paused/],
  [Buffer.from("\ufeffpaused: true\n", "utf16le").toString(), /line 1: /],
  ["just words", /line 1: the policy/],
])("%j is refused with its line", (text, message) => {
  expect(() => parsePolicy(text)).toThrow(message);
});

test.each([
  ["rules:\n  # tests/only: note\npaths:\nbudget:\ntests:\nagents:\npaused: true", "paused: true"],
  ["paused: tRUE", "paused: true"],
  ["paths:\n  - match: site\\old\\**", "paths: [{match: site/old/**}]"],
  ["paths:\n  - match: &globs src/{a,b}\n  - match: *globs", 'paths: [{match: "src/{a,b}"}, {match: "src/{a,b}"}]'],
])("%j reads as %j", (typed, clean) => expect(parsePolicy(typed)).toEqual(parsePolicy(clean)));

test("letter case matters only in the user's own text", () => {
  const policy = parsePolicy("Pull_Requests: All\rRules:\r  Tests/Skipped: NOTE\rtests:\r  Command: make TEST=1\r");
  expect(policy).toMatchObject({
    pull_requests: "all",
    rules: { "tests/skipped": "note" },
    tests: { command: "make TEST=1" },
  });
});

test("a repository's policy goes over its organisation's", () => {
  const text =
    "paused: true\npull_requests: all\nagents: [a]\nrules: {tests/only: note, tests/skipped: note}\nbudget: {steps: 5}\npaths: [{match: a}]";
  const own = "paused: false\nagents: [b]\nrules: {tests/only: escalate}\nbudget: {minutes: 3}\npaths: [{match: b}]";
  expect(parsePolicy(own, { text, source: "shared.yml" })).toMatchObject({
    paused: true,
    pull_requests: "all",
    agents: ["b"],
    rules: { "tests/only": "escalate", "tests/skipped": "note" },
    budget: { steps: 5, minutes: 3, tasks_per_day: 50 },
    paths: [{ match: "a" }, { match: "b" }],
  });
  expect(() => parsePolicy(own, { text: "nonsense: 1", source: "shared.yml" })).toThrow("shared.yml, line 1");
});

test("no policy and an empty one are the same", () => {
  expect(parsePolicy(null)).toEqual(parsePolicy(""));
});
