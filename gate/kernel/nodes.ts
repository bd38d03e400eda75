import { type ArgumentNode, TAGS, type Tagged } from "../schema/tagged.ts";

const KINDS: Record<Tagged["tag"], ArgumentNode["kind"]> = {
  verified: "fact",
  "observed-once": "fact",
  asserted: "assumption",
  demo: "assumption",
  unknown: "unknown",
};

/** A node that rests on no other. Its tag says what kind it is. */
export function premise(id: string, statement: string, holds: Tagged): ArgumentNode {
  return { id, kind: KINDS[holds.tag], statement, holds, premises: [] };
}

/** False if any premise is, unknown if any is, and as strong as the weakest. */
export function conclusion(id: string, statement: string, from: ArgumentNode[], at: string): ArgumentNode {
  const values = from.map((node) => node.holds.value);
  const value = values.includes(false) ? false : values.includes(null) ? null : true;
  const tag = TAGS.findLast((each) => from.some((node) => node.holds.tag === each)) ?? "unknown";
  const holds = { value, tag, source: "kernel", at };
  return { id, kind: "conclusion", statement, holds, premises: from.map((node) => node.id) };
}
