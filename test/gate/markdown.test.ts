import { expect, test } from "vitest";
import { blocksOf, withoutComments } from "../../gate/syntax/markdown.ts";

test("each block has its line, its heading and what introduces it", () => {
  const text =
    "**Done**\nSteps:\n- [x] One\n  more\n  - Inner\n• [ ] Two\n  - Detail\n\n| A | B |\n|-|-|\n| 1 | 2 |\n\n> Said\n\n~~~js\nf();\n~~~";
  expect(blocksOf(text)).toMatchObject([
    { kind: "heading", text: "Done", line: 1 },
    { kind: "paragraph", text: "Steps:", heading: "Done" },
    { kind: "item", text: "One\n  more", box: "ticked", lead: "Steps:", line: 3 },
    { kind: "item", text: "Inner", box: null, lead: "One\n  more" },
    { kind: "item", text: "Two", box: "unticked", lead: "Steps:" },
    { kind: "quote", text: "Detail" },
    { kind: "row", text: "| A | B |" },
    { kind: "row", text: "| 1 | 2 |", lead: "| A | B |", line: 11 },
    { kind: "quote", text: "Said" },
    { kind: "fence", text: "f();\n", info: "js", line: 15 },
  ]);
});

test.each([
  ["a <!-- b --> c", "a  c"],
  ["<!--\na\n\nb\n-->c", "\n\n\n\nc"],
  ["<!-- never closed\n\na", "\n\n"],
  ["<details>\n<!--\n\na\n\n-->\nb", "<details>\n\n\n\n\n\nb"],
  ["- a\n  <!--\nb\n-->\nc", "- a\n  \n\n\nc"],
  ["| a |\n|-|\n| <!-- b --> |", "| a |\n|-|\n|  |"],
])("%j is seen as %j", (text, seen) => expect(withoutComments(text)).toBe(seen));

test.each(["`<!--` a `-->`", "```\n<!-- a -->\n```", "a <!-- b\n\nc"])("%j holds no comment", (text) => {
  expect(withoutComments(text)).toBe(text);
});

test("a terminal's colours are no part of the text", () => {
  expect(blocksOf("\u001b[1m- \u001b[32mDone\u001b[0m\u001b[K")).toMatchObject([{ kind: "item", text: "Done" }]);
});

test.each(["> ", "a <!-- ", "[a]: b\n", "|a|\n|-|\n", "- a\n", "> a\nb\n"])("reads on after a flood of %j", (piece) => {
  expect(blocksOf(`${piece.repeat(2e5 / piece.length)}\n\nEnd`).at(-1).text).toBe("End");
});
