import { type Side, touches } from "../../facts/sides.ts";
import { treeOf } from "../../languages/index.ts";
import { linesOf } from "../../patch/lines.ts";
import type { FileVersion } from "../../schema/patch.ts";
import { firstLine, lastLine, type SyntaxNode } from "../../syntax/nodes.ts";
import { languageOf } from "../../syntax/parse.ts";
import { isMisdirected, isNeverData, staysOnMachine } from "./credentials.ts";
import { credentialFlow, FLOWS, type Flow } from "./flow.ts";
import { type Arrival, arrivalsFrom, hostsBehind, type Value } from "./graph.ts";
import { flowsInShell } from "./shell.ts";
import { hasEndsInCode, signsIn } from "./signs.ts";
import { Tracer } from "./tracer.ts";

/** A helper this short may only pass its arguments on. */
const FORWARDING_LINES = 5;

/** Walking a tree is slow, so an old function that touches no source or sink is treated like a library's. */
function matters(definition: SyntaxNode, side: Side, signs: RegExp[]): boolean {
  const [first, last] = [firstLine(definition), lastLine(definition)];
  if (touches(side, first, last) || last - first < FORWARDING_LINES) return true;
  const text = definition.text();
  return signs.some((sign) => sign.test(text));
}

function judge({ taint, name = "", at }: Arrival): Pick<Flow, "kind" | "what"> | undefined {
  if (taint === "download" || taint === "decoded") return at.sink === "execution" ? FLOWS[taint] : undefined;
  if (at.sink !== "network") return undefined;
  const hosts = hostsBehind(at);
  if (taint === "environment" || taint === "credential-file") return staysOnMachine(hosts) ? undefined : FLOWS[taint];
  if (hosts.length === 0 && taint === "credential" && isNeverData(name)) return credentialFlow(name);
  return isMisdirected(name, hosts, taint === "authenticating") ? credentialFlow(name) : undefined;
}

/** A new step between two ends that were already joined is no new flow, but a new host at either end is. */
function identityOf(program: FileVersion, { origin, at }: Arrival): string {
  const ends = [origin, at].map(({ line = 1 }) => linesOf(program)[line - 1]?.trim());
  const addressed = at.sink === "network" ? at : origin.request;
  return [...ends, ...new Set(addressed && hostsBehind(addressed).sort())].join("\n");
}

export function flowsInCode(program: FileVersion, side: Side): Flow[] {
  const [text, language] = [program.text ?? "", languageOf(program.path)];
  const signs = signsIn(text);
  if (!language || signs.length === 0) return [];
  const edited = side.edits.flatMap(({ first, last }) => linesOf(program).slice(first - 1, last));
  const root = hasEndsInCode(text, language, edited) && treeOf(program);
  if (!root) return [];
  const { sources, commands } = new Tracer(root, (node) => matters(node, side, signs));
  const isEdited = ({ line = 1 }: Value): number => Number(touches(side, line));
  const traced = arrivalsFrom(sources.toSorted((one, other) => isEdited(other) - isEdited(one))).flatMap((arrival) => {
    const flow = judge(arrival);
    if (!flow) return [];
    const identity = `${flow.what}\n${identityOf(program, arrival)}`;
    return { ...flow, sourceLine: arrival.origin.line ?? 1, line: arrival.at.line ?? 1, identity };
  });
  return [...traced, ...commands.flatMap(({ text, line }) => flowsInShell([{ text, number: line }]))];
}
