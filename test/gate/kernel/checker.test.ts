import { expect, test } from "vitest";
import { flawsIn } from "../../../gate/kernel/checker.ts";
import { conclusion, premise } from "../../../gate/kernel/nodes.ts";

const node = (id, kind, { premises = [], statement = id, ...holds } = {}) => ({
  id,
  kind,
  statement,
  premises,
  holds: { value: true, tag: "verified", source: "git", at: "now", ...holds },
});
const goal = (premises, fields = {}) => node("goal", "conclusion", { premises, ...fields });
const [once, asserted] = [{ tag: "observed-once" }, { tag: "asserted" }];

test.each([
  ["verified premises", [node("a", "fact"), goal(["a"])], []],
  ["one observation", [node("a", "fact", once), goal(["a"], once)], []],
  [
    "an aside",
    [
      node("x", "assumption", asserted),
      node("y", "conclusion", { premises: ["x"], ...asserted }),
      node("a", "fact"),
      goal(["a"]),
    ],
    [],
  ],
  [
    "an aside with no source",
    [node("x", "unknown", { tag: "unknown", source: "" }), node("a", "fact"), goal(["a"])],
    [],
  ],
  ["agreement", [node("x", "fact", { statement: "a" }), node("a", "fact"), goal(["a"])], []],
  ["nothing", [], ["the argument ends in no conclusion"]],
  ["no conclusion", [node("a", "fact")], ["the argument ends in no conclusion"]],
  ["no premises", [goal([])], ["goal follows from nothing"]],
  ["a circle", [goal(["goal"])], ["goal rests on goal, which does not come before it"]],
  ["a repeat", [node("a", "fact"), node("a", "fact"), goal(["a"])], ["a is stated twice"]],
  ["a promotion", [node("a", "fact", once), goal(["a"])], ["goal is stronger than its premise a"]],
  [
    "a sure assumption",
    [node("a", "assumption", once), goal(["a"], once)],
    ["a is stronger than any assumption can be"],
  ],
  [
    "a sure unknown",
    [node("x", "unknown", asserted), node("a", "fact"), goal(["a"])],
    ["x is stronger than any unknown can be"],
  ],
  ["no source", [node("a", "fact", { source: "" }), goal(["a"])], ["a has no provenance, so it is only an assumption"]],
  ["no time", [node("a", "fact", { at: "" }), goal(["a"])], ["a has no provenance, so it is only an assumption"]],
  [
    "a false root",
    [node("a", "fact", { value: false }), node("b", "conclusion", { premises: ["a"] }), goal(["b"])],
    ["a is not established"],
  ],
  ["a number for a truth", [node("a", "fact", { value: 1 }), goal(["a"])], ["a is not established"]],
  [
    "a denial",
    [node("x", "fact", { statement: "a", value: false }), node("a", "fact"), goal(["a"])],
    ["a is contradicted by x"],
  ],
  [
    "an unknown, which contradicts nothing",
    [node("x", "fact", { statement: "a" }), node("a", "fact", { value: null }), goal(["a"])],
    ["a is not established"],
  ],
])("%s", (_, argument, flaws) => expect(flawsIn(argument)).toEqual(flaws));

test.each(["asserted", "unknown", "demo"])("%s is too weak to publish on", (tag) => {
  expect(flawsIn([node("a", "fact", { tag }), goal(["a"], { tag })])).toEqual([
    "a is not established",
    "goal is not established",
  ]);
});

test.each([
  [[true, "verified"], [true, "observed-once"], true, "observed-once"],
  [[null, "unknown"], [true, "verified"], null, "unknown"],
  [[null, "unknown"], [false, "demo"], false, "demo"],
])("%j and %j give %s, %s", (first, second, value, tag) => {
  const from = [first, second].map(([value, tag], at) => premise(`p${at}`, "", { value, tag, source: "s", at: "t" }));
  expect(conclusion("c", "So.", from, "now")).toEqual(
    node("c", "conclusion", { statement: "So.", premises: ["p0", "p1"], value, tag, source: "kernel" }),
  );
});

test("a conclusion from nothing is unknown", () => expect(conclusion("c", "", [], "now").holds.tag).toBe("unknown"));
