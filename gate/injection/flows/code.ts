import { linesOf } from "../../patch/lines.ts";
import type { FileVersion } from "../../schema/patch.ts";
import { firstLine, languageOf, lastLine, type SyntaxNode, treeOf } from "../../syntax/parse.ts";
import type { Addition } from "../new-lines.ts";
import { isMisdirected, isNeverData, staysOnMachine } from "./credentials.ts";
import { credentialFlow, FLOWS, type Flow } from "./flow.ts";
import { type Arrival, arrivalsFrom, hostsBehind } from "./graph.ts";
import { flowsInShell } from "./shell.ts";
import { hasEndsInCode, signsIn } from "./signs.ts";
import { Tracer } from "./tracer.ts";

type HasNewLine = Addition["hasNewLine"];

/** A brace may open an expression, if the line is really inside a template. */
function addsOnlyComments({ file, lines }: Addition): boolean {
  const comment = languageOf(file.path) === "python" ? /^\s*(#.*)?$/ : /^\s*(\/\/.*)?$/;
  return lines.every(({ text }) => comment.test(text.trim()) && !/[{"'`]|\*\//.test(text));
}

/** A helper this short may only pass its arguments on. */
const FORWARDING_LINES = 5;

/** Walking a tree is slow, so an old function that touches no source or sink is treated like a library's. */
function matters(definition: SyntaxNode, hasNewLine: HasNewLine, signs: RegExp[]): boolean {
  const [first, last] = [firstLine(definition), lastLine(definition)];
  if (hasNewLine(first, last) || last - first < FORWARDING_LINES) return true;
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

function trace(file: FileVersion, hasNewLine: HasNewLine, signs: RegExp[]): Flow[] {
  const root = treeOf(file);
  if (!root) return [];
  const { sources, commands } = new Tracer(root, (node) => matters(node, hasNewLine, signs));
  const traced = arrivalsFrom(sources, hasNewLine).flatMap((arrival) => {
    const flow = judge(arrival);
    return flow ? { ...flow, sourceLine: arrival.sourceLine, line: arrival.at.line ?? 1 } : [];
  });
  const shelled = commands.flatMap(({ text, line }) => flowsInShell([{ text, number: line }], hasNewLine));
  return [...traced, ...shelled];
}

const endsOf = (file: FileVersion, { what, sourceLine, line }: Flow): string =>
  [what, linesOf(file)[sourceLine - 1]?.trim(), linesOf(file)[line - 1]?.trim()].join("\n");

/** The flows that the patch opens. A new step between two ends that the base already joined opens none. */
export function flowsInCode(addition: Addition): Flow[] {
  if (addsOnlyComments(addition)) return [];
  const { file, hasNewLine } = addition;
  const { base } = addition.change;
  const [text, language] = [file.text ?? "", languageOf(file.path)];
  const signs = signsIn(text);
  if (!language || signs.length === 0) return [];
  const newLines = addition.lines.map((line) => line.text);
  if (!hasEndsInCode(text, language, newLines)) return [];
  const flows = trace(file, hasNewLine, signs);
  if (!base || flows.length === 0) return flows;
  const joined = new Set(trace(base, () => true, signs).map((flow) => endsOf(base, flow)));
  return flows.filter((flow) => hasNewLine(flow.line) || !joined.has(endsOf(file, flow)));
}
