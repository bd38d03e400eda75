import { treeOf } from "../../syntax/parse.ts";
import type { Addition } from "../new-lines.ts";
import { isMisdirected, staysOnMachine } from "./credentials.ts";
import { credentialFlow, FLOWS, type Flow } from "./flow.ts";
import { type Arrival, arrivalsFrom, hostsBehind } from "./graph.ts";
import { flowsInShell } from "./shell.ts";
import { Tracer } from "./tracer.ts";
import { SIGNS } from "./vocabulary.ts";

function mayHoldFlow(text: string): boolean {
  const has = (sign: keyof typeof SIGNS): boolean => SIGNS[sign].test(text);
  return has("network") ? has("secrets") || has("execution") : has("execution") && (has("decoding") || has("command"));
}

function judge({ taint, name = "", at }: Arrival): Pick<Flow, "kind" | "what"> | undefined {
  if (taint === "download" || taint === "decoded") return at.sink === "execution" ? FLOWS[taint] : undefined;
  if (at.sink !== "network") return undefined;
  const hosts = hostsBehind(at);
  if (taint === "environment" || taint === "credential-file") return staysOnMachine(hosts) ? undefined : FLOWS[taint];
  return isMisdirected(name, hosts, taint === "authenticating") ? credentialFlow(name) : undefined;
}

export function flowsInCode({ file, hasNewLine }: Addition): Flow[] {
  const root = mayHoldFlow(file.text ?? "") ? treeOf(file) : null;
  if (!root) return [];
  const { sources, commands } = new Tracer(root);
  const traced = arrivalsFrom(sources, hasNewLine).flatMap((arrival) => {
    const flow = judge(arrival);
    return flow ? { ...flow, sourceLine: arrival.sourceLine, line: arrival.at.line ?? 1 } : [];
  });
  const shelled = commands.flatMap(({ text, line }) => flowsInShell([{ text, number: line }], hasNewLine));
  return [...traced, ...shelled];
}
