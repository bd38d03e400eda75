import { type ArgumentNode, TAGS, type Tag } from "../schema/tagged.ts";

/** The strongest tag that each kind of node can carry. */
const CEILING: Record<ArgumentNode["kind"], Tag> = {
  fact: "verified",
  conclusion: "verified",
  assumption: "asserted",
  unknown: "unknown",
};

const isStronger = (tag: Tag, than: Tag): boolean => TAGS.indexOf(tag) < TAGS.indexOf(than);
const isEstablished = ({ holds }: ArgumentNode): boolean => holds.value === true && isStronger(holds.tag, "asserted");

/**
 * Why an argument does not establish its last node; empty when it does.
 * This shares no code with the builder and believes nothing that the builder worked out.
 */
export function flawsIn(argument: ArgumentNode[]): string[] {
  const goal = argument.at(-1);
  if (goal?.kind !== "conclusion") return ["the argument ends in no conclusion"];
  const relied = reliedOn(argument, goal);
  return [
    ...malformedSteps(argument),
    ...contradictions(argument, relied),
    ...relied.filter((node) => !isEstablished(node)).map((node) => `${node.id} is not established`),
  ];
}

function* malformedSteps(argument: ArgumentNode[]): Iterable<string> {
  const earlier = new Map<string, ArgumentNode>();
  for (const node of argument) {
    const { id, kind, holds, premises } = node;
    if (earlier.has(id)) yield `${id} is stated twice`;
    if (isStronger(holds.tag, CEILING[kind])) yield `${id} is stronger than any ${kind} can be`;
    if (kind === "fact" && !(holds.source && holds.at)) yield `${id} has no provenance, so it is only an assumption`;
    if (kind === "conclusion" && premises.length === 0) yield `${id} follows from nothing`;
    for (const name of premises) {
      const premise = earlier.get(name);
      if (!premise) yield `${id} rests on ${name}, which does not come before it`;
      else if (isStronger(holds.tag, premise.holds.tag)) yield `${id} is stronger than its premise ${name}`;
    }
    earlier.set(id, node);
  }
}

/** The goal, and every node that it rests on at any depth. */
function reliedOn(argument: ArgumentNode[], goal: ArgumentNode): ArgumentNode[] {
  const needed = new Set([goal.id]);
  for (const node of argument.toReversed()) {
    if (needed.has(node.id)) for (const premise of node.premises) needed.add(premise);
  }
  return argument.filter((node) => needed.has(node.id));
}

function* contradictions(argument: ArgumentNode[], relied: ArgumentNode[]): Iterable<string> {
  const byStatement = Map.groupBy(argument, (node) => node.statement);
  for (const { id, statement, holds } of relied) {
    const rival = byStatement.get(statement)?.find((other) => other.holds.value === !holds.value);
    if (rival && holds.value !== null) yield `${id} is contradicted by ${rival.id}`;
  }
}
