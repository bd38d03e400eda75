import * as fc from "fast-check";
import { expect, test } from "vitest";
import { commandsOf, isWellFormed, shellGrammar, stepsOf, withSubstitutions } from "../../../gate/syntax/shell.ts";
import { quote, unquote } from "../../../sandbox/ecosystems/shell.ts";

const said = (command) => command.words.map((word) => word.value).join(" ");

test("a command has its words, assignments and redirects", () => {
  const [command] = commandsOf(`\n# é 😀\nA=1 B="x y" run -a"b c"$X 'd' \\\r\n e\\ f 2>&1 >out more # no`);
  expect(command.words.map((word) => word.value)).toEqual(["run", "-ab c$X", "d", "e f", "more"]);
  expect(command.words[1]).toMatchObject({ text: '-a"b c"$X', variables: ["X"] });
  expect(command.assignments.map(({ name, value }) => `${name}=${value.value}`)).toEqual(["A=1", "B=x y"]);
  expect(command.redirects.map(({ operator, target }) => operator + target.value)).toEqual(["2>&1", ">out"]);
  expect(command.line).toBe(3);
});

test.each([
  ["a | b && c || d; e &\nf", "a| b&& c|| d; e& f;"],
  ["a &&\n  b |\n  # why\n  c", "a&& b| c;"],
  ["{ a; b; } || true", "a; b|| true;"],
  ["cat <<E | sh && z\nx\nE\ny", "cat| sh&& z; y;"],
  ["[ -f x ] && ! y", "[ -f x ]&& y;"],
  ["for i in $(ls); do x; done", "ls; x;"],
  ['echo "a && b" ${{ c || d }} && e', "echo a && b ${{ c || d }}&& e;"],
])("joins the commands of %j", (script, joined) => {
  expect(
    commandsOf(script)
      .map((command) => said(command) + command.after)
      .join(" "),
  ).toBe(joined);
});

test.each([
  ["(a; b) | c", ["a", "b"]],
  ["a && b 2>/dev/null | c > f", ["b"]],
  ["a <<E | c\nx\nE", ["a"]],
  ["a | b; c", []],
])("knows what is piped into the last command of %j", (script, from) => {
  expect(commandsOf(script).at(-1).pipedFrom.map(said)).toEqual(from);
});

test("knows what a command stands in", () => {
  const within = commandsOf("f() { if ! a; then b; fi; }; c").map((command) => command.within.join());
  expect(within).toEqual(["function,group,if,condition,negation", "function,group,if", ""]);
});

test("finds substitutions only where the shell makes them", () => {
  const script = "x=$(a `b`) c '$(no)' <(d) <<E\n$(e)\n`f`\nE\ng <<'E'\n$(no)\nE";
  const found = withSubstitutions(commandsOf(script)).map(({ words, line }) => words[0].value + line);
  expect(found).toEqual(["b1", "a1", "d1", "e2", "f3", "c1", "g5"]);
});

test.each([
  ["A='b c' x 2>&1 | y && z || w; v", [["A='b c'", "x", "2>&", "1", "|", "y"], ["z", "||", "w"], ["v"]]],
  ["a & b\nc # d", [["a", "&", "b"], ["c"]]],
  ["(cd a && b) && if c; then d; fi", [["(cd a && b)"], ["if c; then d; fi"]]],
  ['a "b && c', [['a "b && c']]],
  ["a --b=@(c|d)", [["a --b=@(c|d)"]]],
])("splits %j into steps", (script, steps) => {
  expect(stepsOf(script)).toEqual(steps);
});

test("tells a script with an error", () => {
  const [{ matches, ignores }] = shellGrammar.queries;
  expect(matches.filter(isWellFormed)).toEqual([]);
  expect(ignores.filter(isWellFormed)).toEqual(ignores);
});

test("reads back whatever was quoted", () => {
  fc.assert(
    fc.property(fc.string(), (text) => unquote(quote(text)) === text),
    { seed: 1, numRuns: 300 },
  );
});
